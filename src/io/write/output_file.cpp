#include "io/write/output_file.h"

#include <filesystem>

#include "io/text/messages.h"

namespace slime {

namespace fs = std::filesystem;

OutputFile::OutputFile(const std::string& path, Replace replace)
    : path_(path), currentPath_(path), replace_(replace), output_(open()) {}

File OutputFile::open() {
    // Renaming over the file behind /dev/stdout would cut the caller off from its own output.
    if (const std::optional<File> stream = File::standardStreamAt(path_)) return *stream;
    std::error_code unknown;
    const fs::file_status status = fs::status(path_, unknown);
    if (path_.empty() || (fs::exists(status) && !fs::is_regular_file(status)))
        return File::open(path_);
    // Replace what a link points to, and not the link.
    if (fs::exists(status) && fs::is_symlink(path_)) path_ = fs::canonical(path_).string();
    currentPath_ = path_ + ".partial";
    refuseIfPresent(path_);
    if (replace_ == Replace::nothing) refuseIfPresent(currentPath_);
    File file = File::open(currentPath_);
    if (!file.tryLock()) fail("another run is writing to {}", currentPath_);
    if (replace_ != Replace::partialFile) fs::resize_file(currentPath_, 0);
    return file;
}

bool OutputFile::clearPartial() {
    if (currentPath_ == path_ || fs::is_empty(currentPath_)) return false;
    fs::resize_file(currentPath_, 0);
    return true;
}

OutputFile::~OutputFile() {
    std::error_code ignored;
    if (!isKept_ && currentPath_ != path_ && fs::is_empty(currentPath_, ignored))
        fs::remove(currentPath_, ignored);
}

void OutputFile::refuseIfPresent(const std::string& path) const {
    std::error_code unknown;
    if (replace_ != Replace::anything && fs::exists(path, unknown))
        fail("{} exists: add --force to replace it", path);
}

void OutputFile::keep() {
    isKept_ = true;
    if (currentPath_ == path_) return;
    output_.file()->sync();
    syncDirectory(fs::absolute(path_).parent_path());
}

void OutputFile::commit() {
    if (currentPath_ == path_) return;
    isKept_ = true;
    output_.file()->sync();
    refuseIfPresent(path_);
    renameFile(currentPath_, path_);
    currentPath_ = path_;
    syncDirectory(fs::absolute(path_).parent_path());
}

}  // namespace slime
