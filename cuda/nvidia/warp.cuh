// Warp operations on NVIDIA GPUs.
#pragma once

#include <cuda_runtime.h>

#include "math/integers.h"

namespace slime::gpu::vendor {

constexpr u32 kWarpWidth = 32;
using LaneMask = u32;
constexpr LaneMask kAllLanes = ~LaneMask{0};

__device__ inline LaneMask ballot(bool vote) { return __ballot_sync(kAllLanes, int(vote)); }
__device__ inline u32 shuffle(u32 value, u32 lane) {
    return __shfl_sync(kAllLanes, value, int(lane));
}
__device__ inline void syncWarp() { __syncwarp(); }

__device__ inline u32 bitCount(u32 bits) { return u32(__popc(bits)); }
__device__ inline u32 bitCount(u64 bits) { return u32(__popcll(bits)); }
__device__ inline u32 lowestBit(u32 bits) { return u32(__ffs(i32(bits)) - 1); }
__device__ inline u32 lowestBit(u64 bits) { return u32(__ffsll(i64(bits)) - 1); }

__device__ inline u32 fetchAdd(u32* counter, u32 amount) { return atomicAdd(counter, amount); }
__device__ inline u64 fetchAdd(u64* counter, u64 amount) {
    return atomicAdd(reinterpret_cast<unsigned long long*>(counter), amount);
}

}  // namespace slime::gpu::vendor
