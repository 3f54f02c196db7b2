// The lines of a UTF-8 or UTF-16 file, whatever its line ends, as UTF-8 and in bounded memory.
#pragma once

#include <bit>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "math/integers.h"
#include "platform/file.h"

namespace slime {

// What is wrong with some text. Whoever knows where that text stood adds the place.
struct BadText : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// For a line, and for a JSON value or a quoted field that runs over several.
constexpr size_t kMaxLineBytes = size_t{64} << 20;

class LineReader {
public:
    // "-" is standard input.
    explicit LineReader(const std::string& path, size_t maxLineBytes = kMaxLineBytes);
    // Of UTF-8 that was pasted.
    static LineReader ofText(std::string name, std::string text);

    // Without a chat's backticks. Valid until the next call.
    std::optional<std::string_view> next();

    // So many bytes from the next line on, or all that there are, and passing over whole lines of
    // them.
    std::string_view ahead(size_t bytes);
    void skip(size_t bytes, u64 lines) {
        start_ += bytes;
        lineNumber_ += lines;
    }

    // Of the file, from the next line on. 0 if that is not known.
    u64 bytesLeft() const { return unread_ == 0 ? 0 : unread_ + (buffer_.size() - start_); }

    // For a look at the first lines, also of a pipe: call the one before reading, the other after.
    void holdStart() { holdsStart_ = true; }
    void rewind();

    const std::string& name() const { return name_; }
    u64 lineNumber() const { return lineNumber_; }

    // "name:line: cause".
    std::string located(u64 line, std::string_view cause) const;
    [[noreturn]] void fail(u64 line, std::string_view cause) const;

private:
    LineReader() = default;

    std::string_view atHand();
    void readInto(std::string& bytes, size_t count);
    std::string decodeUtf16(std::string bytes);
    bool readMore(size_t count);

    std::string name_;
    InputFile file_{nullptr, nullptr};
    size_t maxLineBytes_ = kMaxLineBytes;
    std::optional<std::endian> utf16Order_;
    std::string buffer_;
    size_t start_ = 0;
    u64 unread_ = 0;
    u64 lineNumber_ = 0;
    bool lastEndedInReturn_ = false;
    bool holdsStart_ = false;
};

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

// Without spaces, tabs and no-break spaces at either end.
std::string_view trimmed(std::string_view text);

}  // namespace slime
