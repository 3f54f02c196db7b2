#include "world/random.h"

#include <md5.h>
#include <sha2.h>

#include <array>

namespace slime::world {
namespace {

static_assert(std::endian::native == std::endian::little);

u64 scrambled(u64 word) {
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
    word = (word ^ word >> 27) * 0x94d049bb133111eb;
    return word ^ word >> 31;
}

}  // namespace

Key Key::ofName(std::string_view name) {
    std::array<u64, MD5_DIGEST_LENGTH / 8> digest{};
    MD5_CTX context;
    MD5Init(&context);
    MD5Update(&context, reinterpret_cast<const u8*>(name.data()), name.size());
    MD5Final(reinterpret_cast<u8*>(digest.data()), &context);
    return {__builtin_bswap64(digest[0]), __builtin_bswap64(digest[1])};
}

Key Key::ofWorld(u64 seed) {
    const u64 start = seed ^ 0x6a09e667f3bcc909;
    return Xoroshiro({scrambled(start), scrambled(start + 0x9e3779b97f4a7c15)}).key();
}

i64 hashOfSeed(u64 seed) {
    const auto bytes = std::bit_cast<std::array<u8, 8>>(seed);
    std::array<i64, SHA256_DIGEST_LENGTH / 8> digest{};
    SHA2_CTX context;
    SHA256Init(&context);
    SHA256Update(&context, bytes.data(), bytes.size());
    SHA256Final(reinterpret_cast<u8*>(digest.data()), &context);
    return digest.front();
}

}  // namespace slime::world
