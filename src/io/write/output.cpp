#include "io/write/output.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "io/text/messages.h"

namespace slime {

Output::Output(int descriptor, std::string name)
    : descriptor_(descriptor), name_(std::move(name)), isTerminal_(isatty(descriptor) != 0) {}

Output Output::standard() { return {STDOUT_FILENO, "standard output"}; }

void Output::write(std::string_view text) const {
    if (isTerminal_ && !text.empty()) clearStatus();
    while (!text.empty()) {
        const ssize_t written = ::write(descriptor_, text.data(), text.size());
        if (written >= 0) {
            text.remove_prefix(size_t(written));
        } else if (errno == EPIPE) {
            throw ClosedPipe();
        } else if (errno != EINTR) {
            failOn("write to", name_);
        }
    }
}

void failOn(std::string_view action, std::string_view name) {
    const int reason = errno;
    throw std::system_error(reason, std::generic_category(),
                            fmt::format("cannot {} {}", action, name));
}

}  // namespace slime
