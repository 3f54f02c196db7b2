// The 64-bit FNV-1a hash. Run directories store it, so it must never change.
#pragma once

#include <optional>
#include <string_view>

#include "math/integers.h"

namespace slime {

constexpr u64 kEmptyChecksum = 0xCBF29CE484222325;

// Goes on from an earlier checksum, if one is given.
constexpr u64 checksumOf(std::string_view bytes, u64 checksum = kEmptyChecksum) {
    for (const char byte : bytes) checksum = (checksum ^ u8(byte)) * 0x100000001B3;
    return checksum;
}

// What the checksums of one query's records start from.
struct JournalKeys {
    u64 key;
    // If the query could be stored in format 1, its key there.
    std::optional<u64> ofFormat1 = {};

    bool fit(std::string_view record, u64 checksum) const {
        return checksum == checksumOf(record, key) ||
               (ofFormat1 && checksum == checksumOf(record, *ofFormat1));
    }
};

}  // namespace slime
