// NBT, the game's format for structured data, read in place.
#pragma once

#include <bit>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "math/integers.h"

namespace slime {

// What is wrong with a part of a save. Whoever knows the file adds its name.
struct Damaged : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// A view of bytes that must outlive it. A tag that is missing, or of another type, answers every
// question with nothing.
class Tag {
public:
    Tag() = default;
    // Checks all of it, and throws Damaged. Bedrock edition's is little-endian.
    static Tag rootOf(std::string_view bytes, std::endian order = std::endian::big);

    explicit operator bool() const { return type_ != 0; }

    // Of a compound.
    Tag operator[](std::string_view name) const;
    // Of a list.
    std::vector<Tag> items() const;

    std::optional<i64> integer() const;
    std::optional<double> real() const;
    // Of an array of any width.
    std::vector<i64> integers() const;
    // As it is stored, which for ASCII is itself.
    std::string_view word() const;
    // In UTF-8.
    std::string text() const;

private:
    Tag(u8 type, std::string_view payload, std::endian order)
        : type_(type), payload_(payload), order_(order) {}

    u8 type_ = 0;
    std::string_view payload_;
    std::endian order_ = std::endian::big;
};

// Without a sign.
u64 numberIn(std::string_view bytes, std::endian order = std::endian::big);

}  // namespace slime
