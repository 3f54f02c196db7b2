// Ends as the program would after a fault of its own.
#include <exception>

#include "platform/process.h"

int main() {
    slime::prepareProcess();
    std::terminate();
}
