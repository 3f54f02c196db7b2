// Runs a command while it holds a file open, as a spreadsheet would. Usage: hold_open FILE COMMAND
#include <cstdlib>
#include <fstream>

int main(int count, char** words) {
    const std::ifstream held(words[count - 2]);
    return held ? std::system(words[count - 1]) : 2;  // NOLINT(cert-env33-c): that is its job.
}
