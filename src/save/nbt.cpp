#include "save/nbt.h"

#include <array>
#include <bit>

#include "io/text/messages.h"
#include "io/text/unicode.h"

namespace slime {
namespace {

enum TagType : u8 {
    kEndTag,
    kByteTag,
    kShortTag,
    kIntTag,
    kLongTag,
    kFloatTag,
    kDoubleTag,
    kBytesTag,
    kStringTag,
    kListTag,
    kCompoundTag,
    kIntsTag,
    kLongsTag,
};

// The bytes of a number, or of each in an array.
constexpr std::array<u8, kLongsTag + 1> kTagWidths = {0, 1, 2, 4, 8, 4, 8, 1, 0, 0, 0, 4, 8};

// The game's own limit, and ten times the tags of a heavily modded world's file.
constexpr u32 kDeepestTag = 512;
constexpr u64 kMostTags = 2'000'000;

bool isArrayTag(u8 type) { return type == kBytesTag || type >= kIntsTag; }

i64 signedNumberIn(std::string_view bytes, std::endian order) {
    const size_t unused = 64 - 8 * bytes.size();
    return i64(numberIn(bytes, order) << unused) >> unused;
}

class TagCursor {
public:
    TagCursor(std::string_view bytes, std::endian order) : rest_(bytes), order_(order) {}

    u8 type() {
        const auto type = u8(take(1).front());
        if (type > kLongsTag) fail<Damaged>("it has a tag of the unknown type {}", type);
        return type;
    }

    std::string_view name() { return take(numberIn(take(2), order_)); }

    u64 count() {
        const i64 count = signedNumberIn(take(4), order_);
        if (count < 0) throw Damaged("it has a list of negative length");
        return u64(count);
    }

    // NOLINTNEXTLINE(misc-no-recursion): bounded by kDeepestTag.
    std::string_view payload(u8 kind, u32 depth = 0) {
        if (depth > kDeepestTag) fail<Damaged>("it is nested more than {} deep", kDeepestTag);
        if (++tags_ > kMostTags) fail<Damaged>("it has more than {} tags", withCommas(kMostTags));
        const std::string_view start = rest_;
        if (kind == kCompoundTag) {
            for (u8 inner = type(); inner != kEndTag; inner = type()) {
                name();
                payload(inner, depth + 1);
            }
        } else if (kind == kListTag) {
            const u8 inner = type();
            for (u64 left = count(); left != 0; --left) payload(inner, depth + 1);
        } else if (kind == kStringTag) {
            name();
        } else {
            take(kTagWidths.at(kind) * (isArrayTag(kind) ? count() : 1));
        }
        return start.substr(0, start.size() - rest_.size());
    }

private:
    std::string_view take(u64 bytes) {
        if (bytes > rest_.size()) throw Damaged("it is cut short");
        const std::string_view taken = rest_.substr(0, bytes);
        rest_.remove_prefix(bytes);
        return taken;
    }

    std::string_view rest_;
    std::endian order_;
    u64 tags_ = 0;
};

}  // namespace

u64 numberIn(std::string_view bytes, std::endian order) {
    u64 number = 0;
    for (size_t i = 0; i < bytes.size(); ++i)
        number = number << 8 | u8(bytes[order == std::endian::big ? i : bytes.size() - 1 - i]);
    return number;
}

Tag Tag::rootOf(std::string_view bytes, std::endian order) {
    if (!bytes.starts_with(char{kCompoundTag})) throw Damaged("it holds no NBT");
    TagCursor cursor(bytes.substr(1), order);
    cursor.name();
    return {kCompoundTag, cursor.payload(kCompoundTag), order};
}

Tag Tag::operator[](std::string_view name) const {
    if (type_ != kCompoundTag) return {};
    TagCursor cursor(payload_, order_);
    for (u8 type = cursor.type(); type != kEndTag; type = cursor.type()) {
        const bool isWanted = cursor.name() == name;
        const std::string_view payload = cursor.payload(type);
        if (isWanted) return {type, payload, order_};
    }
    return {};
}

std::vector<Tag> Tag::items() const {
    if (type_ != kListTag) return {};
    TagCursor cursor(payload_, order_);
    const u8 type = cursor.type();
    std::vector<Tag> items(cursor.count());
    for (Tag& item : items) item = {type, cursor.payload(type), order_};
    return items;
}

std::optional<i64> Tag::integer() const {
    if (type_ < kByteTag || type_ > kLongTag) return std::nullopt;
    return signedNumberIn(payload_, order_);
}

std::optional<double> Tag::real() const {
    if (type_ != kDoubleTag) return std::nullopt;
    return std::bit_cast<double>(numberIn(payload_, order_));
}

std::vector<i64> Tag::integers() const {
    std::vector<i64> numbers;
    const size_t width = kTagWidths.at(type_);
    for (size_t at = 4; isArrayTag(type_) && at < payload_.size(); at += width)
        numbers.push_back(signedNumberIn(payload_.substr(at, width), order_));
    return numbers;
}

std::string_view Tag::word() const { return type_ == kStringTag ? payload_.substr(2) : ""; }

// Java writes each unit of UTF-16 as UTF-8 would a whole character. Bedrock writes UTF-8.
std::string Tag::text() const {
    if (order_ == std::endian::little) return std::string(utf16Of(word()) ? word() : "");
    std::u16string units;
    for (const char each : word()) {
        const auto byte = u8(each);
        const int leadingOnes = std::countl_one(byte);
        if (leadingOnes == 1 && !units.empty())
            units.back() = char16_t(units.back() << 6 | (byte & 0x3F));
        else
            units += char16_t(byte & 0x7F >> leadingOnes);
    }
    return utf8Of(units).value_or("");
}

}  // namespace slime
