// Starts a program in a console of its own, as Explorer does, and ends it once a line comes on
// standard input. It fails if the program has ended by then. Usage: double_click PROGRAM
#include <windows.h>

#include <cstdio>

int main(int count, char** words) {
    STARTUPINFOA start{};
    start.cb = sizeof start;
    PROCESS_INFORMATION child{};
    if (count != 2 || CreateProcessA(nullptr, words[1], nullptr, nullptr, FALSE, CREATE_NO_WINDOW,
                                     nullptr, nullptr, &start, &child) == 0)
        return 2;
    static_cast<void>(std::getchar());
    const bool isRunning = WaitForSingleObject(child.hProcess, 0) == WAIT_TIMEOUT;
    TerminateProcess(child.hProcess, 0);
    return isRunning ? 0 : 1;
}
