// Starts a command, and once a line comes on standard input, tells it that its window is closing.
// It does so as Windows does, with a thread in that process. Usage: close_window COMMAND
#include <windows.h>

#include <cstdint>
#include <cstdio>

int main(int count, char** words) {
    constexpr int kFailed = 2;
    STARTUPINFOA start{};
    start.cb = sizeof start;
    PROCESS_INFORMATION child{};
    if (count != 2 || CreateProcessA(nullptr, words[1], nullptr, nullptr, TRUE, 0, nullptr, nullptr,
                                     &start, &child) == 0)
        return kFailed;
    static_cast<void>(std::getchar());
    void* routine =
        reinterpret_cast<void*>(GetProcAddress(GetModuleHandleA("kernelbase.dll"), "CtrlRoutine"));
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a thread's argument is a pointer.
    void* event = reinterpret_cast<void*>(std::uintptr_t{CTRL_CLOSE_EVENT});
    DWORD status = kFailed;
    if (CreateRemoteThread(child.hProcess, nullptr, 0,
                           reinterpret_cast<LPTHREAD_START_ROUTINE>(routine), event, 0,
                           nullptr) == nullptr)
        return kFailed;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    return int(status);
}
