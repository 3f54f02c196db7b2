#include "platform/file.h"

#include <cerrno>
#include <system_error>

namespace slime {

void failOn(std::string_view action, std::string_view name) {
    const int reason = errno;
    throw std::system_error(reason, std::generic_category(),
                            "cannot " + std::string(action) + ' ' + std::string(name));
}

bool isSameFile(const std::filesystem::path& one, const std::filesystem::path& other) {
    std::error_code unknown;
    return one == other || std::filesystem::equivalent(one, other, unknown);
}

InputFile openInput(const std::string& path) {
    if (path == "-") return {stdin, [](std::FILE* /*file*/) { return 0; }};
    return {openToRead(path), std::fclose};
}

}  // namespace slime
