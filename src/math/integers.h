// Integer names, and the mark for code that runs on both the host and a GPU.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#if defined(__CUDACC__) || defined(__HIP__)
#define HOST_DEVICE __host__ __device__
#else
#define HOST_DEVICE
#endif

// Before a short loop that must be unrolled whole, and before one that must stay a loop.
#if defined(__CUDA_ARCH__) || defined(__clang__)
#define UNROLL _Pragma("unroll")
#define NO_UNROLL _Pragma("unroll 1")
#elif defined(__CUDACC__)
#define UNROLL
#define NO_UNROLL
#else
#define UNROLL _Pragma("GCC unroll 32")
#define NO_UNROLL _Pragma("GCC unroll 1")
#endif

namespace slime {

using std::size_t;
using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i8 = std::int8_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;

HOST_DEVICE constexpr u64 divideRoundingUp(u64 value, u64 divisor) {
    return (value + divisor - 1) / divisor;
}

// Takes the lowest digit off a number whose digits each have their own base.
template <class Number>
HOST_DEVICE constexpr u32 takeDigit(Number& number, u32 base) {
    const auto digit = u32(number % base);
    number /= base;
    return digit;
}

HOST_DEVICE constexpr i32 addWrapping(i32 a, i32 b) { return i32(u32(a) + u32(b)); }

HOST_DEVICE constexpr u64 signExtend(u32 wrapped) { return u64(i64(i32(wrapped))); }

#if defined(__CUDA_ARCH__)
__device__ inline u32 bitCount(u32 bits) { return u32(__popc(bits)); }
__device__ inline u32 bitCount(u64 bits) { return u32(__popcll(bits)); }
__device__ inline u32 lowestBit(u32 bits) { return u32(__ffs(i32(bits)) - 1); }
__device__ inline u32 lowestBit(u64 bits) { return u32(__ffsll(i64(bits)) - 1); }
#else
HOST_DEVICE inline u32 bitCount(u32 bits) { return u32(__builtin_popcount(bits)); }
HOST_DEVICE inline u32 bitCount(u64 bits) { return u32(__builtin_popcountll(bits)); }
HOST_DEVICE inline u32 lowestBit(u32 bits) { return u32(__builtin_ctz(bits)); }
HOST_DEVICE inline u32 lowestBit(u64 bits) { return u32(__builtin_ctzll(bits)); }
#endif

// With its sign: the low half for a selector of 1, and the high half for 256.
HOST_DEVICE constexpr u32 halfOf(u32 halves, u32 selector) {
    return u32(i32(halves << (selector % 2 * 16)) >> 16);
}

// The count is taken mod 32.
HOST_DEVICE constexpr u32 rotateRight(u32 word, u32 count) {
    return (word >> (count & 31)) | (word << (-count & 31));
}

// The low word of the pair, shifted by the count mod 32. Each form is the one that its compiler
// knows.
HOST_DEVICE inline u32 funnelShiftRight(u32 low, u32 high, u32 count) {
#if defined(__CUDA_ARCH__)
    return __funnelshift_r(low, high, count);
#elif defined(__HIP_DEVICE_COMPILE__)
    return u32((u64{high} << 32 | low) >> count % 32);
#else
    return low >> count % 32 | high << 1 << (~count % 32);
#endif
}

// The inverse mod 2^64, and so mod every smaller power of two. Each step doubles the right bits.
HOST_DEVICE constexpr u64 inverseOf(u64 odd) {
    u64 inverse = 1;
    for (int step = 0; step < 6; ++step) inverse *= 2 - odd * inverse;
    return inverse;
}

}  // namespace slime
