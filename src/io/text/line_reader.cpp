#include "io/text/line_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "io/shipped.h"
#include "io/text/unicode.h"
#include "platform/file.h"

namespace slime {
namespace {

constexpr size_t kChunkBytes = size_t{1} << 16;

// What is copied from a chat may have a line of backticks above and below it, or some around it.
std::string_view withoutCodeMarks(std::string_view line) {
    if (!contains(line, "`")) return line;
    std::string_view text = trimmed(line);
    if (text.starts_with("```") &&
        text.find_first_not_of("`abcdefghijklmnopqrstuvwxyz") == std::string_view::npos)
        return "";
    if (text.size() > 2 && text.starts_with('`') && text.ends_with('`') && !text.starts_with("``"))
        return text.substr(1, text.size() - 2);
    if (text.starts_with("```")) line = text.substr(3);
    text = trimmed(line);
    return text.ends_with("```") ? text.substr(0, text.size() - 3) : line;
}

[[noreturn]] void refuseMissingFile(const std::string& path) {
    const bool isMissing = errno == ENOENT;
    const std::string name = std::filesystem::path(path).filename().string();
    if (!isMissing || std::ranges::count(shippedFiles(), name, &ShippedFile::name) == 0)
        failOn("open", path);
    throw std::runtime_error(fmt::format(
        "there is no file {0}. To get our sample, run: pipeline_bench shipped {1} --output {1}",
        path, name));
}

}  // namespace

LineReader::LineReader(const std::string& path, size_t maxLineBytes)
    : name_(path == "-" ? "standard input" : path),
      file_(openInput(path)),
      maxLineBytes_(maxLineBytes) {
    if (!file_) refuseMissingFile(name_);
    std::error_code hasNoSize;
    const u64 size = std::filesystem::file_size(path, hasNoSize);
    if (path != "-" && !hasNoSize) unread_ = size;
    readInto(buffer_, kChunkBytes);
    if (buffer_.starts_with("PK\x03\x04") || buffer_.starts_with("\xD0\xCF\x11\xE0"))
        throw std::runtime_error(name_ + " is a spreadsheet or an archive: save it as CSV UTF-8");
    if (buffer_.starts_with("\xFF\xFE")) utf16Order_ = std::endian::little;
    if (buffer_.starts_with("\xFE\xFF")) utf16Order_ = std::endian::big;
    if (utf16Order_) buffer_ = decodeUtf16(buffer_.substr(2));
    if (buffer_.find('\0') < 2) {
        throw std::runtime_error(
            name_ + " is not text, or UTF-16 without a byte-order mark: save it as UTF-8");
    }
}

LineReader LineReader::ofText(std::string name, std::string text) {
    LineReader reader;
    reader.name_ = std::move(name);
    reader.buffer_ = std::move(text);
    return reader;
}

void LineReader::readInto(std::string& bytes, size_t count) {
    if (!file_) return;
    const size_t before = bytes.size();
    bytes.resize(before + count);
    const size_t read = std::fread(&bytes[before], 1, count, file_.get());
    if (std::ferror(file_.get()) != 0) failOn("read", name_);
    bytes.resize(before + read);
    unread_ -= std::min<u64>(unread_, read);
}

std::string LineReader::decodeUtf16(std::string bytes) {
    const size_t high = utf16Order_ == std::endian::little ? 1 : 0;
    const bool endsInsidePair =
        bytes.size() >= 2 && (bytes[bytes.size() - 2 + high] & 0xFC) == 0xD8;
    if (endsInsidePair) readInto(bytes, 2);
    std::u16string units;
    for (size_t i = 0; i + 1 < bytes.size(); i += 2)
        units += char16_t(u8(bytes[i + high]) << 8 | u8(bytes[i + 1 - high]));
    std::optional<std::string> text = utf8Of(units);
    if (!text || bytes.size() % 2 != 0)
        throw std::runtime_error(name_ + " starts as UTF-16, but is damaged: save it as UTF-8");
    return std::move(*text);
}

bool LineReader::readMore(size_t count) {
    if (!holdsStart_) buffer_.erase(0, std::exchange(start_, 0));
    if (start_ > 2 * maxLineBytes_) {
        fail(lineNumber_, fmt::format("over {} MiB of comments and blank lines come first",
                                      maxLineBytes_ >> 20));
    }
    const size_t before = buffer_.size();
    std::string undecoded;
    readInto(utf16Order_ ? undecoded : buffer_, count);
    if (utf16Order_) buffer_ += decodeUtf16(std::move(undecoded));
    return buffer_.size() != before;
}

std::string_view LineReader::ahead(size_t bytes) {
    while (atHand().size() < bytes && file_ && std::feof(file_.get()) == 0)
        readMore(divideRoundingUp(bytes - atHand().size(), kChunkBytes) * kChunkBytes);
    return atHand().substr(0, bytes);
}

std::string_view LineReader::atHand() {
    if (start_ < buffer_.size() && std::exchange(lastEndedInReturn_, false) &&
        buffer_[start_] == '\n')
        ++start_;
    return std::string_view(buffer_).substr(start_);
}

std::optional<std::string_view> LineReader::next() {
    while (atHand().empty())
        if (!readMore(kChunkBytes)) return std::nullopt;

    size_t length = 0;
    do {
        const std::string_view rest = std::string_view(buffer_).substr(start_ + length);
        const auto isLineEnd = [](char byte) { return byte == '\n' || byte == '\r'; };
        length += size_t(std::ranges::find_if(rest, isLineEnd) - rest.begin());
        if (length > maxLineBytes_)
            fail(lineNumber_ + 1, fmt::format("the line is over {} MiB long", maxLineBytes_ >> 20));
    } while (start_ + length == buffer_.size() && readMore(kChunkBytes));

    const bool hasEnd = start_ + length < buffer_.size();
    const std::string_view line = std::string_view(buffer_).substr(start_, length);
    lastEndedInReturn_ = hasEnd && buffer_[start_ + length] == '\r';
    start_ += length + (hasEnd ? 1 : 0);
    ++lineNumber_;
    // On any line, since files get joined with cat.
    return withoutCodeMarks(withoutByteOrderMark(line));
}

void LineReader::rewind() {
    start_ = 0;
    lineNumber_ = 0;
    lastEndedInReturn_ = false;
    holdsStart_ = false;
}

std::string LineReader::located(u64 line, std::string_view cause) const {
    return fmt::format("{}:{}: {}", name_, line, cause);
}

void LineReader::fail(u64 line, std::string_view cause) const {
    throw std::runtime_error(located(line, cause));
}

std::string_view trimmed(std::string_view text) {
    for (size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view space : {" ", "\t", "\xC2\xA0"}) {
            if (text.starts_with(space)) text.remove_prefix(space.size());
            if (text.ends_with(space)) text.remove_suffix(space.size());
        }
    }
    return text;
}

}  // namespace slime
