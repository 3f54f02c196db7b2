#include "io/write/output_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <stdexcept>

#include "io/text/messages.h"

namespace slime {

namespace fs = std::filesystem;

OutputFile::OutputFile(const std::string& path, Replace replace)
    : path_(path), currentPath_(path), replace_(replace) {
    std::error_code unknown;
    // Renaming over the file behind /dev/stdout would cut the caller off from its own output.
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
        if (path != "-" && !fs::equivalent(path, "/dev/fd/" + std::to_string(stream), unknown))
            continue;
        descriptor_ = dup(stream);
        if (descriptor_ < 0) failOn("write to", path);
        return;
    }
    const fs::file_status status = fs::status(path, unknown);
    const bool isDirect = path.empty() || (fs::exists(status) && !fs::is_regular_file(status));
    if (!isDirect) {
        // Replace what a link points to, and not the link.
        if (fs::exists(status) && fs::is_symlink(path)) path_ = fs::canonical(path).string();
        currentPath_ = path_ + ".partial";
        refuseIfPresent(path_);
        if (replace == Replace::nothing) refuseIfPresent(currentPath_);
    }
    descriptor_ = open(currentPath_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor_ < 0) failOn("write to", currentPath_);
    if (isDirect) return;
    if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(descriptor_);
        throw std::runtime_error("another run is writing to " + currentPath_);
    }
    if (replace != Replace::partialFile) fs::resize_file(currentPath_, 0);
}

void OutputFile::clearPartial() {
    if (currentPath_ == path_ || fs::is_empty(currentPath_)) return;
    note("Note: replacing the earlier " + currentPath_ + '.');
    fs::resize_file(currentPath_, 0);
}

OutputFile::~OutputFile() {
    std::error_code ignored;
    if (!isKept_ && currentPath_ != path_ && fs::is_empty(currentPath_, ignored))
        fs::remove(currentPath_, ignored);
    close(descriptor_);
}

void OutputFile::refuseIfPresent(const std::string& path) const {
    std::error_code unknown;
    if (replace_ != Replace::anything && fs::exists(path, unknown)) {
        throw std::runtime_error(path + " exists: add --force to replace it");
    }
}

void OutputFile::keep() {
    isKept_ = true;
    if (currentPath_ != path_ && fsync(descriptor_) != 0) failOn("write to", currentPath_);
}

void OutputFile::commit() {
    if (currentPath_ == path_) return;
    keep();
    refuseIfPresent(path_);
    fs::rename(currentPath_, path_);
    currentPath_ = path_;
}

}  // namespace slime
