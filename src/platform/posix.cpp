// This folder's headers, on Linux.
#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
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

std::atomic<int> statusOnSignal = 0;
std::atomic<bool> defersSignal = false;
std::atomic<bool> hadSignal = false;
// In ticks of the steady clock, or 0.
std::atomic<std::int64_t> firstSignalAt = 0;

int pendingEvents(int descriptor) {
    pollfd asked{descriptor, POLLOUT, 0};
    return poll(&asked, 1, 0) == 1 ? asked.revents : 0;
}

void onStopSignal(int signal) {
    // Slurm and `timeout` deliver one signal twice: to the process, and to all of its group.
    constexpr std::chrono::steady_clock::duration kEcho = std::chrono::milliseconds(250);
    const std::int64_t now = std::chrono::steady_clock::now().time_since_epoch().count();
    std::int64_t first = 0;
    hadSignal = true;
    // A terminal that closes may say so more than once, and nobody is left to be impatient.
    if (defersSignal && (signal == SIGHUP || firstSignalAt.compare_exchange_strong(first, now) ||
                         now - first < kEcho.count()))
        return;
    if (pendingEvents(STDERR_FILENO) == POLLOUT)
        std::ignore = write(STDERR_FILENO, kInterrupted.data(), kInterrupted.size());
    exitAtOnce(statusOnSignal);
}

void closeUnlessStandard(const int* descriptor) {
    if (*descriptor > STDERR_FILENO) close(*descriptor);
    delete descriptor;
}

}  // namespace

File::File(int descriptor, std::string name) : name_(std::move(name)) {
    if (descriptor < 0) failOn("write to", name_);
    descriptor_ = {new int(descriptor), closeUnlessStandard};
}

File File::open(const std::string& path) {
    return {::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666), path};
}

File File::createNew(const std::string& path) {
    return {::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666), path};
}

File File::standardOutput() { return {STDOUT_FILENO, "standard output"}; }

std::optional<File> File::standardStreamAt(const std::string& path) {
    std::error_code unknown;
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
        const std::string device = "/dev/fd/" + std::to_string(stream);
        if (path == "-" || std::filesystem::equivalent(path, device, unknown))
            return File(stream, path);
    }
    return std::nullopt;
}

void File::write(std::string_view text) const {
    while (!text.empty()) {
        const ssize_t written = ::write(*descriptor_, text.data(), text.size());
        if (written < 0 && errno == EPIPE) throw ClosedPipe();
        if (written < 0 && errno != EINTR) failOn("write to", name_);
        if (written > 0) text.remove_prefix(size_t(written));
    }
}

void File::sync() const {
    if (fsync(*descriptor_) != 0) failOn("write to", name_);
}

bool File::tryLock() const {
    return flock(*descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

bool File::isTerminal() const { return isatty(*descriptor_) != 0; }

bool File::waitsForReader() const { return lseek(*descriptor_, 0, SEEK_CUR) < 0; }

bool File::hasLostReader() const {
    return (pendingEvents(*descriptor_) & (POLLERR | POLLHUP)) != 0;
}

std::FILE* openToRead(const std::filesystem::path& path) { return std::fopen(path.c_str(), "rb"); }

void renameFile(const std::filesystem::path& from, const std::filesystem::path& to) {
    if (std::rename(from.c_str(), to.c_str()) != 0)
        failOn("rename", from.string() + " to " + to.string());
}

// Some network file systems refuse the sync, and have no need of it.
void syncDirectory(const std::filesystem::path& directory) {
    const int descriptor = open(directory.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    // A drop box may be written to, but not read.
    if (descriptor < 0 && errno == EACCES) return;
    if (descriptor < 0) failOn("open", directory.string());
    fsync(descriptor);
    close(descriptor);
}

bool isStandardInput(const std::filesystem::path& path) {
    std::error_code unknown;
    return std::filesystem::equivalent(path, "/dev/fd/0", unknown);
}

bool mayWriteIn(const std::filesystem::path& directory) {
    return access(directory.c_str(), W_OK) == 0;
}

void prepareProcess() {
    // Fill any closed standard stream, or the next file opened would take its place and its writes.
    int filler = 0;
    while (filler >= 0 && filler <= STDERR_FILENO) filler = open("/dev/null", O_RDONLY);
    close(filler);
    for (const int signal : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(signal, SIG_IGN));
    // NVIDIA's driver otherwise makes eight queues, which adds a fifth to starting and ending.
    setenv("CUDA_DEVICE_MAX_CONNECTIONS", "2", 0);
}

void exitAtOnce(int status) { _exit(status); }

std::vector<std::string> commandLine(int count, char** words) { return {words, words + count}; }

bool hasWindowOfItsOwn() { return false; }

bool runsShellScripts() { return true; }

std::filesystem::path programPath() { return std::filesystem::read_symlink("/proc/self/exe"); }

std::optional<std::filesystem::path> folderInEnvironment(const char* variable) {
    const char* value = std::getenv(variable);
    return value == nullptr ? std::nullopt : std::optional<std::filesystem::path>(value);
}

std::string hostAndProcess() {
    std::array<char, 65> host{};
    gethostname(host.data(), host.size() - 1);
    return host.data() + ('-' + std::to_string(getpid()));
}

unsigned usableCores() {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return unsigned(CPU_COUNT(&allowed));
    return std::max(1U, std::thread::hardware_concurrency());
}

SystemLibrary::SystemLibrary(const char* nameOnLinux, const wchar_t* /*nameOnWindows*/)
    : handle_(dlopen(nameOnLinux, RTLD_NOW)) {}

void* SystemLibrary::find(const char* function) const { return dlsym(handle_, function); }

std::optional<unsigned> terminalWidth() {
    if (isatty(STDERR_FILENO) == 0) return std::nullopt;
    winsize size{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

// The browser gets a process group of its own, so that Ctrl-C does not close it, and no stream.
bool openInBrowser(const std::string& address) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    std::string program = "xdg-open";
    std::string argument = address;
    const std::array<char*, 3> words = {program.data(), argument.data(), nullptr};
    const int error = posix_spawnp(nullptr, words[0], &actions, &attributes, words.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error == 0;
}

void allowQuickRestart(std::uintptr_t socket) {
    const int yes = 1;
    setsockopt(int(socket), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
}

void exitOnStopSignals(int status) {
    statusOnSignal = status;
    for (const int signal : {SIGINT, SIGTERM}) static_cast<void>(std::signal(signal, onStopSignal));
    // As under nohup.
    if (std::signal(SIGHUP, onStopSignal) == SIG_IGN)
        static_cast<void>(std::signal(SIGHUP, SIG_IGN));
}

const std::atomic<bool>& deferStopSignal() {
    defersSignal = true;
    return hadSignal;
}

}  // namespace slime
