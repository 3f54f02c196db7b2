// The rule of Bedrock edition, in which the seed plays no part. A chunk has a 32-bit *key*, and is
// slime if a Mersenne Twister that is seeded with that key first gives a multiple of ten.
#pragma once

#include <array>

#include "math/integers.h"

namespace slime {

HOST_DEVICE constexpr u32 bedrockKey(i32 x, i32 z) { return u32(x) * 0x1F1F1F1F ^ u32(z); }

// Of the twister's 624 words of state, its first output needs numbers 0, 1 and this one.
constexpr u32 kFarTwisterWord = 397;

HOST_DEVICE constexpr u32 twisterWordAfter(u32 word, u32 number) {
    return 1812433253 * (word ^ word >> 30) + number;
}

HOST_DEVICE constexpr bool twisterGivesSlime(u32 key, u32 farWord) {
    const u32 joined = (key & 0x80000000) | (twisterWordAfter(key, 1) & 0x7FFFFFFF);
    u32 output = farWord ^ joined >> 1 ^ joined % 2 * 0x9908B0DF;
    output ^= output >> 11;
    output ^= output << 7 & 0x9D2C5680;
    output ^= output << 15 & 0xEFC60000;
    return (output ^ output >> 18) % 10 == 0;
}

// A bit for each of so many consecutive keys. One key's steps wait for each other, so it takes many
// keys at once to keep a processor busy.
template <u32 kKeys>
HOST_DEVICE constexpr auto slimeBitsOfKeys(u32 first) {
    std::array<u32, kKeys> words{};
    for (u32 i = 0; i < kKeys; ++i) words[i] = first + i;
    NO_UNROLL
    for (u32 number = 1; number <= kFarTwisterWord; ++number)
        for (u32& word : words) word = twisterWordAfter(word, number);
    for (u32 i = 0; i < kKeys; ++i) words[i] = u32{twisterGivesSlime(first + i, words[i])};
    std::array<u32, (kKeys + 31) / 32> bits{};
    for (u32 i = 0; i < kKeys; ++i) bits[i / 32] |= words[i] << i % 32;
    return bits;
}

}  // namespace slime
