#include "search/crack/hash_sieve.h"

#include <array>
#include <cmath>

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/crack/hash_sieve.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace slime::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Lanes = hn::CappedTag<u32, 16>;
using Words = hn::Vec<Lanes>;

// SHA-256 defines them as the fractions of the first primes' roots.
struct Constants {
    Constants() {
        const auto fraction = [](double root) { return u32(u64(std::ldexp(root, 32))); };
        for (u32 number = 2, count = 0; count < rounds.size(); ++number) {
            u32 divisor = 2;
            while (number % divisor != 0) ++divisor;
            if (divisor != number) continue;
            if (count < start.size()) start[count] = fraction(std::sqrt(number));
            rounds[count++] = fraction(std::cbrt(number));
        }
    }

    std::array<u32, 8> start{};
    std::array<u32, 64> rounds{};
};

template <int kFirst, int kSecond>
HWY_INLINE Words mixed(Words word, Words third) {
    return hn::Xor(hn::Xor(hn::RotateRight<kFirst>(word), hn::RotateRight<kSecond>(word)), third);
}

// The digest's first word, for the message of these two.
HWY_INLINE Words firstOfDigest(const Constants& constants, Words first, Words second) {
    const auto all = [](u32 value) { return hn::Set(Lanes(), value); };
    // NOLINTBEGIN(modernize-avoid-c-arrays): std::array would drop a vector's alignment.
    Words w[16] = {first, second, all(1U << 31)};
    Words state[8];
    // NOLINTEND(modernize-avoid-c-arrays)
    for (u32 i = 3; i < 16; ++i) w[i] = all(i == 15 ? 64 : 0);
    for (u32 i = 0; i < 8; ++i) state[i] = all(constants.start[i]);
    for (u32 pass = 0; pass < 4; ++pass) {
        UNROLL
        for (u32 i = 0; i < 16; ++i) {
            const Words early = w[(i + 1) % 16];
            const Words late = w[(i + 14) % 16];
            if (pass != 0)
                w[i] += w[(i + 9) % 16] + mixed<7, 18>(early, hn::ShiftRight<3>(early)) +
                        mixed<17, 19>(late, hn::ShiftRight<10>(late));
            // The names a to h move down the state by one in each round.
            const auto at = [&](char name) { return (name - 'a' + 16 - i) % 8; };
            const Words a = state[at('a')];
            const Words b = state[at('b')];
            const Words e = state[at('e')];
            const Words g = state[at('g')];
            const Words sum = state[at('h')] + w[i] + all(constants.rounds[16 * pass + i]) +
                              mixed<6, 11>(e, hn::RotateRight<25>(e)) +
                              (g ^ (e & (state[at('f')] ^ g)));
            state[at('d')] += sum;
            state[at('h')] = sum + mixed<2, 13>(a, hn::RotateRight<22>(a)) +
                             (b ^ ((a ^ b) & (b ^ state[at('c')])));
        }
    }
    return state[0] + all(constants.start[0]);
}

// SHA-256 reads big-endian words, and the seed and its hash are little-endian.
std::vector<u64> sieveTops(u64 low48, i64 hash) {
    const Constants constants;
    const Words first = hn::Set(Lanes(), __builtin_bswap32(u32(low48)));
    const Words wanted = hn::Set(Lanes(), __builtin_bswap32(u32(hash)));
    const u32 withoutTop = __builtin_bswap32(u32(low48 >> 32));
    std::vector<u64> seeds;
    for (u32 done = 0; done < 1U << 16; done += u32(hn::Lanes(Lanes()))) {
        const auto same =
            hn::Eq(firstOfDigest(constants, first, hn::Iota(Lanes(), withoutTop + done)), wanted);
        u64 lanes = 0;
        hn::StoreMaskBits(Lanes(), same, reinterpret_cast<u8*>(&lanes));
        for (; lanes != 0; lanes &= lanes - 1)
            seeds.push_back(u64{__builtin_bswap32(withoutTop + done + lowestBit(lanes))} << 32 |
                            u32(low48));
    }
    return seeds;
}

}  // namespace
}  // namespace slime::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slime {

HWY_EXPORT(sieveTops);

std::vector<u64> seedsWithHalfOfHash(u64 low48, i64 hash) {
    return HWY_DYNAMIC_DISPATCH(sieveTops)(low48, hash);
}

}  // namespace slime
#endif
