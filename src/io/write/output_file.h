// A file that has its name only once it is whole. Until then it is NAME.partial.
#pragma once

#include <string>

#include "io/write/output.h"
#include "math/integers.h"

namespace slime {

// What may be there already. A partial file may be replaced by a command that is meant to be
// repeated, and then stays as it is until clearPartial().
enum class Replace : u8 { nothing, partialFile, anything };

class OutputFile {
public:
    // Throws at once if the file cannot be written, or if it or its partial file exists and may not
    // be replaced. A device, a pipe or a standard stream is written directly; "-" is standard
    // output.
    OutputFile(const std::string& path, Replace replace);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    // Leaves a partial file only if it was kept or something was written to it.
    ~OutputFile();

    Output& output() { return output_; }
    const std::string& currentPath() const { return currentPath_; }

    // True if there was anything in it.
    bool clearPartial();

    // Both wait for the disk, which may only now turn out to be full. A kept file stays partial.
    void keep();
    void commit();

private:
    File open();
    void refuseIfPresent(const std::string& path) const;

    std::string path_;
    std::string currentPath_;
    Replace replace_;
    bool isKept_ = false;
    Output output_;
};

}  // namespace slime
