// The random numbers of the game's world generation: xoroshiro128++, and its named offshoots.
#pragma once

#include <bit>
#include <string_view>

#include "math/integers.h"

namespace slime::world {

struct Key {
    u64 first;
    u64 second;

    // The generator of a key and a name starts from `key ^ ofName(name)`.
    static Key ofName(std::string_view name);
    static Key ofWorld(u64 seed);

    Key operator^(Key other) const { return {first ^ other.first, second ^ other.second}; }
};

class Xoroshiro {
public:
    explicit Xoroshiro(Key state) : a_(state.first), b_(state.second) {}

    u64 draw() {
        const u64 drawn = std::rotl(a_ + b_, 17) + a_;
        const u64 mixed = a_ ^ b_;
        a_ = std::rotl(a_, 49) ^ mixed ^ mixed << 21;
        b_ = std::rotl(mixed, 28);
        return drawn;
    }

    Key key() { return {draw(), draw()}; }

    // From 0 up to 1.
    double real() { return double(draw() >> 11) * 0x1p-53; }

    u32 below(u32 bound) {
        while (true) {
            const u64 product = u64{u32(draw())} * bound;
            // The first test only saves the division.
            if (u32(product) >= bound || u32(product) >= (0 - bound) % bound)
                return u32(product >> 32);
        }
    }

private:
    u64 a_;
    u64 b_;
};

// The *hashed seed*: the first 8 bytes of the SHA-256 of the seed's 8 bytes, both little-endian.
i64 hashOfSeed(u64 seed);

}  // namespace slime::world
