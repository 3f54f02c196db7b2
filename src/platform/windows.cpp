// This folder's headers, on Windows. Files are the C library's descriptors, as on Linux.
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <thread>
#include <tuple>

#include "platform/desktop.h"
#include "platform/file.h"
#include "platform/process.h"
#include "platform/signals.h"
#include "platform/system_library.h"

namespace slime {
namespace {

constexpr int kInput = 0;
constexpr int kOutput = 1;
constexpr int kErrors = 2;

std::atomic<int> statusOnCtrlC = 0;
std::atomic<bool> defersCtrlC = false;
std::atomic<bool> hadCtrlC = false;
std::atomic<UINT> codePageAtStart = 0;

// The console outlives the program.
void restoreConsole() { SetConsoleOutputCP(codePageAtStart); }

// NOLINTNEXTLINE(performance-no-int-to-ptr): the C library keeps handles as numbers.
HANDLE handleOf(int descriptor) { return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)); }

[[noreturn]] void failOnLastError(std::string_view action, std::string_view name) {
    const auto reason = int(GetLastError());
    throw std::system_error(reason, std::system_category(),
                            "cannot " + std::string(action) + ' ' + std::string(name));
}

// Only a file that is shared like this can be renamed or removed while it is open.
HANDLE sharedHandle(const std::filesystem::path& path, DWORD access, DWORD disposition) {
    return CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                       nullptr, disposition, FILE_ATTRIBUTE_NORMAL, nullptr);
}

int openShared(const std::string& path, DWORD disposition) {
    HANDLE file = sharedHandle(path, GENERIC_WRITE, disposition);
    if (file == INVALID_HANDLE_VALUE) failOnLastError("write to", path);
    return _open_osfhandle(reinterpret_cast<intptr_t>(file), 0);
}

void closeUnlessStandardStream(const int* descriptor) {
    if (*descriptor > kErrors) _close(*descriptor);
    delete descriptor;
}

BOOL WINAPI onCtrlC(DWORD event) {
    const bool isClosing = event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT;
    if (defersCtrlC && (!hadCtrlC.exchange(true) || isClosing)) {
        // Windows ends the process once this returns, or after five seconds.
        if (isClosing) Sleep(INFINITE);
        return TRUE;
    }
    // A reader that takes nothing could hold up a write to a pipe.
    if (GetFileType(handleOf(kErrors)) != FILE_TYPE_PIPE)
        std::ignore = _write(kErrors, kInterrupted.data(), kInterrupted.size());
    exitAtOnce(statusOnCtrlC);
}

void prepareConsole() {
    codePageAtStart = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::ignore = std::atexit(restoreConsole);
    for (const int stream : {kOutput, kErrors})
        if (DWORD mode = 0; GetConsoleMode(handleOf(stream), &mode) != 0)
            SetConsoleMode(handleOf(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

}  // namespace

File::File(int descriptor, std::string name) : name_(std::move(name)) {
    if (descriptor < 0) failOn("write to", name_);
    descriptor_ = {new int(descriptor), closeUnlessStandardStream};
}

File File::open(const std::string& path) { return {openShared(path, OPEN_ALWAYS), path}; }

File File::createNew(const std::string& path) { return {openShared(path, CREATE_NEW), path}; }

File File::standardOutput() { return {kOutput, "standard output"}; }

std::optional<File> File::standardStreamAt(const std::string& path) {
    if (path == "-") return File(kOutput, path);
    return std::nullopt;
}

void File::write(std::string_view text) const {
    constexpr size_t kMostAtOnce = size_t{1} << 24;
    for (DWORD written = 0; !text.empty(); text.remove_prefix(written)) {
        const auto size = DWORD(std::min(text.size(), kMostAtOnce));
        if (WriteFile(handleOf(*descriptor_), text.data(), size, &written, nullptr) != 0) continue;
        const DWORD reason = GetLastError();
        if (reason == ERROR_NO_DATA || reason == ERROR_BROKEN_PIPE ||
            reason == ERROR_PIPE_NOT_CONNECTED)
            throw ClosedPipe();
        failOnLastError("write to", name_);
    }
}

void File::sync() const {
    if (FlushFileBuffers(handleOf(*descriptor_)) == 0) failOnLastError("write to", name_);
}

// A lock here keeps readers out, so it takes a byte that no file reaches.
bool File::tryLock() const {
    OVERLAPPED farOff{};
    farOff.OffsetHigh = 1U << 30;
    return LockFileEx(handleOf(*descriptor_), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY,
                      0, 1, 0, &farOff) != 0 ||
           GetLastError() != ERROR_LOCK_VIOLATION;
}

bool File::isTerminal() const {
    DWORD mode = 0;
    return GetConsoleMode(handleOf(*descriptor_), &mode) != 0;
}

bool File::waitsForReader() const { return GetFileType(handleOf(*descriptor_)) != FILE_TYPE_DISK; }

// Asking about a pipe would wait for a write that is under way, so the next write finds out.
// NOLINTNEXTLINE(readability-convert-member-functions-to-static): not on Linux.
bool File::hasLostReader() const { return false; }

std::FILE* openToRead(const std::filesystem::path& path) {
    HANDLE file = sharedHandle(path, GENERIC_READ, OPEN_EXISTING);
    // This fails too, and sets errno.
    if (file == INVALID_HANDLE_VALUE) return _wfopen(path.c_str(), L"rb");
    return _fdopen(_open_osfhandle(reinterpret_cast<intptr_t>(file), _O_RDONLY | _O_BINARY), "rb");
}

void renameFile(const std::filesystem::path& from, const std::filesystem::path& to) {
    if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) != 0) return;
    const DWORD reason = GetLastError();
    if (reason != ERROR_ACCESS_DENIED && reason != ERROR_SHARING_VIOLATION)
        failOnLastError("rename", from.string() + " to " + to.string());
    throw std::runtime_error("cannot replace " + to.string() +
                             ", which another program has open or has locked. The result is in " +
                             from.string());
}

// Windows has no such call, and NTFS journals its directories.
void syncDirectory(const std::filesystem::path& /*directory*/) {}

bool isStandardInput(const std::filesystem::path& path) {
    std::wstring name(UNICODE_STRING_MAX_CHARS, L'\0');
    if (GetFileType(handleOf(kInput)) != FILE_TYPE_DISK) return false;
    name.resize(GetFinalPathNameByHandleW(handleOf(kInput), name.data(), DWORD(name.size()), 0));
    std::error_code unknown;
    return std::filesystem::equivalent(path, name, unknown);
}

bool mayWriteIn(const std::filesystem::path& directory) {
    return _waccess(directory.c_str(), W_OK) == 0;
}

void prepareProcess() {
    // The C library's abort() would exit with 3, which means "stopped early" here.
    constexpr int kAbortedAsOnLinux = 134;
    static_cast<void>(std::signal(SIGABRT, [](int) { exitAtOnce(kAbortedAsOnLinux); }));
    for (const int stream : {kInput, kOutput, kErrors}) _setmode(stream, _O_BINARY);
    // Without a buffer, the console would get each character in pieces.
    std::ignore = std::setvbuf(stderr, nullptr, _IOFBF, 1 << 16);
    prepareConsole();
}

void exitAtOnce(int status) {
    restoreConsole();
    TerminateProcess(GetCurrentProcess(), UINT(status));
    std::_Exit(status);
}

// main() gets them in the user's code page, which lacks most characters.
std::vector<std::string> commandLine(int count, char** /*words*/) {
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> words(count);
    for (int i = 0; i < count; ++i) words[i] = std::filesystem::path(wide[i]).string();
    LocalFree(static_cast<void*>(wide));
    return words;
}

bool hasWindowOfItsOwn() {
    DWORD only = 0;
    return GetConsoleProcessList(&only, 1) == 1 && File::standardOutput().isTerminal();
}

bool runsShellScripts() { return false; }

std::filesystem::path programPath() {
    std::wstring path(UNICODE_STRING_MAX_CHARS, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), DWORD(path.size())));
    return path;
}

std::optional<std::filesystem::path> folderInEnvironment(const char* variable) {
    const wchar_t* value = _wgetenv(std::filesystem::path(variable).c_str());
    return value == nullptr ? std::nullopt : std::optional<std::filesystem::path>(value);
}

std::string hostAndProcess() {
    std::array<wchar_t, MAX_COMPUTERNAME_LENGTH + 1> host{};
    DWORD length = host.size();
    GetComputerNameW(host.data(), &length);
    return std::filesystem::path(host.data()).string() + '-' +
           std::to_string(GetCurrentProcessId());
}

unsigned usableCores() { return std::max(1U, std::thread::hardware_concurrency()); }

// A player runs us from Downloads, where any file could bear the library's name.
SystemLibrary::SystemLibrary(const char* /*nameOnLinux*/, const wchar_t* nameOnWindows)
    : handle_(LoadLibraryExW(nameOnWindows, nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32)) {}

void* SystemLibrary::find(const char* function) const {
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), function));
}

std::optional<unsigned> terminalWidth() {
    CONSOLE_SCREEN_BUFFER_INFO screen{};
    if (GetConsoleScreenBufferInfo(handleOf(kErrors), &screen) == 0) return std::nullopt;
    return screen.srWindow.Right - screen.srWindow.Left + 1;
}

bool openInBrowser(const std::string& address) {
    constexpr intptr_t kLastError = 32;
    return reinterpret_cast<intptr_t>(ShellExecuteA(nullptr, "open", address.c_str(), nullptr,
                                                    nullptr, SW_SHOWNORMAL)) > kLastError;
}

// That is how a socket behaves there.
void allowQuickRestart(std::uintptr_t /*socket*/) {}

void exitOnStopSignals(int status) {
    statusOnCtrlC = status;
    SetConsoleCtrlHandler(onCtrlC, TRUE);
}

const std::atomic<bool>& deferStopSignal() {
    defersCtrlC = true;
    return hadCtrlC;
}

}  // namespace slime
