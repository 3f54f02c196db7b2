// Wavefront operations on AMD GPUs: 64 lanes on GCN and CDNA, and 32 on RDNA.
#pragma once

#include <hip/hip_runtime.h>

#include <rocprim/block/block_scan.hpp>
#include <rocprim/warp/warp_scan.hpp>
#include <type_traits>

#include "runtime/block_sum.h"
#include "search/kernels.h"

namespace slime::gpu::vendor {

// ROCm 6.3 deprecates the macro for the width, and older compilers have none for the family. The
// back end compares this with the device's own figure when it starts.
#if defined(__GFX8__) || defined(__GFX9__)
constexpr u32 kWarpWidth = 64;
#elif __clang_major__ < 18
constexpr u32 kWarpWidth = __AMDGCN_WAVEFRONT_SIZE;
#else
constexpr u32 kWarpWidth = 32;
#endif
// What one compute unit holds at least.
constexpr u32 kResidentThreads = 1024;
constexpr u32 kResidentSharedKiB = 64;
constexpr bool kArgumentsHoldRegisters = true;
using LaneMask = std::conditional_t<kWarpWidth == 64, u64, u32>;

__device__ inline LaneMask ballot(bool vote) { return LaneMask(__ballot(int(vote))); }
__device__ inline u32 shuffle(u32 value, u32 lane) {
    return __shfl(value, int(lane), int(kWarpWidth));
}

// The lanes run in step, but the compiler must not move their memory accesses across this point.
__device__ inline void syncWarp() {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

__device__ inline bool anyInBlock(bool vote) { return __syncthreads_or(int(vote)) != 0; }

__device__ inline LaneMask orOfLanes(LaneMask bits) {
    for (int step = 1; step < int{kWarpWidth}; step *= 2)
        bits |= __shfl_xor(bits, step, int{kWarpWidth});
    return bits;
}

__device__ inline u32 inclusiveWarpSum(u32 value) {
    // A whole wavefront scans across its lanes, and leaves the storage alone.
    rocprim::warp_scan<u32, kWarpWidth>::storage_type unused;
    rocprim::warp_scan<u32, kWarpWidth>().inclusive_scan(value, value, unused);
    return value;
}

__device__ inline u32 warpSum(u32 value) {
    return shuffle(inclusiveWarpSum(value), kWarpWidth - 1);
}

__device__ inline BlockSum scanBlock(u64 value) {
    using Scan = rocprim::block_scan<u64, kBlockThreads>;
    __shared__ Scan::storage_type storage;
    BlockSum sum{};
    Scan().exclusive_scan(value, sum.before, u64{0}, sum.total, storage);
    __syncthreads();
    return sum;
}

__device__ inline u32 funnelShift(u32 low, u32 high, u32 right) {
    return __builtin_amdgcn_alignbit(high, low, right);
}
__device__ inline u32 rotate(u32 word, u32 right) { return __builtin_rotateright32(word, right); }

__device__ inline u32 addHalf(u32 halves, u32 selector, u32 sum) {
    return sum + halfOf(halves, selector);
}
__device__ inline u32 addAndPick(u32& sum, u32 amount, u32 withoutCarry, u32 withCarry) {
    sum += amount;
    return sum < amount ? withCarry : withoutCarry;
}
__device__ inline void addIfAtMost(u32& sum, u32 amount, u32 value, u32 bound) {
    sum += value <= bound ? amount : 0;
}
__device__ inline void addIfAtLeast(u32& sum, u32 amount, i32 value, i32 bound) {
    sum += value >= bound ? amount : 0;
}

__device__ inline void setBits(u32* word, u32 bits) { atomicOr(word, bits); }
// Stores the value if the word is 0, and returns the word as it was.
__device__ inline u32 claim(u32* word, u32 value) { return atomicCAS(word, 0U, value); }
__device__ inline u32 fetchAdd(u32* counter, u32 amount) { return atomicAdd(counter, amount); }
__device__ inline u64 fetchAdd(u64* counter, u64 amount) {
    return atomicAdd(reinterpret_cast<unsigned long long*>(counter),
                     static_cast<unsigned long long>(amount));
}

}  // namespace slime::gpu::vendor
