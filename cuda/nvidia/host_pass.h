// Lets a host compiler read a kernel file. It compiles the launches, and only checks the kernels:
// nothing here has a body, so a kernel's code that reached the program would not link.
#pragma once

#include "nvidia/architecture.h"
#include "runtime/block_sum.h"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
#define __device__
#define __global__ inline
#define __launch_bounds__(...)
#define __shared__ static

void __syncthreads();
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

struct GridIndex {
    slime::u32 x;
};
extern const GridIndex threadIdx, blockIdx, gridDim;

namespace slime::gpu::vendor {

LaneMask ballot(bool vote);
u32 shuffle(u32 value, u32 lane);
void syncWarp();
bool anyInBlock(bool vote);
LaneMask orOfLanes(LaneMask bits);
u32 warpSum(u32 value);
u32 inclusiveWarpSum(u32 value);
BlockSum scanBlock(u64 value);

u32 funnelShift(u32 low, u32 high, u32 right);
u32 rotate(u32 word, u32 right);
u32 addHalf(u32 halves, u32 selector, u32 sum);
u32 addAndPick(u32& sum, u32 amount, u32 withoutCarry, u32 withCarry);
void addIfAtMost(u32& sum, u32 amount, u32 value, u32 bound);
void addIfAtLeast(u32& sum, u32 amount, i32 value, i32 bound);

void setBits(u32* word, u32 bits);
u32 claim(u32* word, u32 value);
u32 fetchAdd(u32* counter, u32 amount);
u64 fetchAdd(u64* counter, u64 amount);

}  // namespace slime::gpu::vendor
