// Runs a command while it holds a file open, as a spreadsheet would. Usage: hold_open FILE COMMAND
#include <cstdio>
#include <cstdlib>

int main(int count, char** words) {
    if (count != 3 || std::fopen(words[1], "rb") == nullptr) return 2;
    return std::system(words[2]);  // NOLINT(cert-env33-c): that is its job.
}
