// Warp and block operations on NVIDIA GPUs.
#pragma once

#include <cub/block/block_scan.cuh>
#include <cub/warp/warp_scan.cuh>

#include "nvidia/architecture.h"
#include "runtime/block_sum.h"
#include "search/kernels.h"

namespace slime::gpu::vendor {

constexpr LaneMask kAllLanes = ~LaneMask{0};

__device__ inline LaneMask ballot(bool vote) { return __ballot_sync(kAllLanes, int(vote)); }
__device__ inline u32 shuffle(u32 value, u32 lane) {
    return __shfl_sync(kAllLanes, value, int(lane));
}
__device__ inline void syncWarp() { __syncwarp(); }
// Waits for the whole block.
__device__ inline bool anyInBlock(bool vote) { return __syncthreads_or(int(vote)) != 0; }

__device__ inline LaneMask orOfLanes(LaneMask bits) {
#if __CUDA_ARCH__ >= 800
    return __reduce_or_sync(kAllLanes, bits);
#else
    for (int step = 1; step < int{kWarpWidth}; step *= 2)
        bits |= __shfl_xor_sync(kAllLanes, bits, step);
    return bits;
#endif
}

// The sum over this lane and those below it.
__device__ inline u32 inclusiveWarpSum(u32 value) {
    // A whole warp scans by shuffles, and leaves the storage alone.
    cub::WarpScan<u32>::TempStorage unused;
    cub::WarpScan<u32>(unused).InclusiveSum(value, value);
    return value;
}

__device__ inline u32 warpSum(u32 value) {
#if __CUDA_ARCH__ >= 800
    return __reduce_add_sync(kAllLanes, value);
#else
    return shuffle(inclusiveWarpSum(value), kWarpWidth - 1);
#endif
}

// Waits for the whole block.
__device__ inline BlockSum scanBlock(u64 value) {
    using Scan = cub::BlockScan<u64, kBlockThreads, cub::BLOCK_SCAN_WARP_SCANS>;
    __shared__ Scan::TempStorage storage;
    BlockSum sum{};
    Scan(storage).ExclusiveSum(value, sum.before, sum.total);
    __syncthreads();
    return sum;
}

// The low word of the pair, shifted right by less than 32.
__device__ inline u32 funnelShift(u32 low, u32 high, u32 right) {
    return __funnelshift_r(low, high, right);
}
__device__ inline u32 rotate(u32 word, u32 right) { return __funnelshift_r(word, word, right); }

// sum + halfOf(halves, selector), in one instruction.
__device__ inline u32 addHalf(u32 halves, u32 selector, u32 sum) {
    return u32(__dp2a_lo(i32(halves), i32(selector), i32(sum)));
}

// Adds, and returns one of two values by the carry. Left to itself, the compiler compares again.
__device__ inline u32 addAndPick(u32& sum, u32 amount, u32 withoutCarry, u32 withCarry) {
    u32 picked = 0;  // NOLINT(misc-const-correctness): the assembly writes it.
    asm("{.reg .u32 c; .reg .pred p; add.cc.u32 %0, %0, %2; addc.u32 c, 0, 0;"
        " setp.ne.u32 p, c, 0; selp.u32 %1, %4, %3, p;}"
        : "+r"(sum), "=r"(picked)
        : "r"(amount), "r"(withoutCarry), "r"(withCarry));
    return picked;
}

// For sums below 2^23. Such integers are also floats that add exactly, and the float units would
// otherwise be idle. Left to itself, the compiler also takes one instruction more.
__device__ inline void addIfAtMost(u32& sum, u32 amount, u32 value, u32 bound) {
    asm("{.reg .pred p; setp.le.u32 p, %2, %3; @p add.rn.f32 %0, %0, %1;}"
        : "+r"(sum)
        : "r"(amount), "r"(value), "r"(bound));
}

// The same, for a value whose bit 30 is clear, and a bound from 2^29 up. As floats they keep their
// order, so here the float units compare too.
__device__ inline void addIfAtLeast(u32& sum, u32 amount, i32 value, i32 bound) {
    constexpr float kHuge = 0x1p100F;
    const float isAtLeast =
        __saturatef(__fmaf_rn(__int_as_float(value), kHuge, -kHuge * __int_as_float(bound - 1)));
    sum = __float_as_uint(__fmaf_rn(isAtLeast, __uint_as_float(amount), __uint_as_float(sum)));
}

__device__ inline void setBits(u32* word, u32 bits) { atomicOr(word, bits); }
// Stores the value if the word is 0, and returns the word as it was.
__device__ inline u32 claim(u32* word, u32 value) { return atomicCAS(word, 0U, value); }
__device__ inline u32 fetchAdd(u32* counter, u32 amount) { return atomicAdd(counter, amount); }
__device__ inline u64 fetchAdd(u64* counter, u64 amount) {
    return atomicAdd(reinterpret_cast<unsigned long long*>(counter), amount);
}

}  // namespace slime::gpu::vendor
