// Where a thread stands in its warp and its grid, for any warp width.
#pragma once

#include <algorithm>

#include "runtime/vendor.cuh"
#include "search/kernels.h"

namespace slime::gpu {

using vendor::inclusiveWarpSum;
using vendor::kWarpWidth;
using vendor::LaneMask;
using vendor::warpSum;

constexpr u32 kBlockWarps = kBlockThreads / kWarpWidth;

// For launch bounds. To ask for blocks that the shared memory has no room for would only cost
// registers. The driver takes a KiB for each.
consteval u32 blocksThatFit(u32 wanted, std::string_view kernel) {
    return std::min({wanted, vendor::kResidentThreads / kBlockThreads,
                     vendor::kResidentSharedKiB / (kernelNamed(kernel)->sharedKiB + 1)});
}

__device__ inline u32 laneId() { return threadIdx.x % kWarpWidth; }
__device__ inline u32 warpInBlock() { return threadIdx.x / kWarpWidth; }

__device__ inline u64 firstThreadItem() { return u64{blockIdx.x} * kBlockThreads + threadIdx.x; }
__device__ inline u64 threadStride() { return u64{gridDim.x} * kBlockThreads; }

// Neighbouring items go to different blocks, so that a few of them spread over the whole GPU.
__device__ inline u64 firstWarpItem() { return u64{warpInBlock()} * gridDim.x + blockIdx.x; }
__device__ inline u64 warpStride() { return u64{gridDim.x} * kBlockWarps; }

// The shuffle tells the compiler that the lanes agree.
__device__ inline u32 uniformWarpInBlock() { return vendor::shuffle(warpInBlock(), 0); }

// One number for the whole warp.
__device__ inline u32 takeTicket(u32* counter) {
    return vendor::shuffle(laneId() == 0 ? vendor::fetchAdd(counter, 1) : 0, 0);
}

__device__ inline bool anyLane(bool vote) { return vendor::ballot(vote) != 0; }

// How many lanes below this one are in the mask.
__device__ inline u32 rankIn(LaneMask lanes) {
    return bitCount(lanes & ((LaneMask{1} << laneId()) - 1));
}

__device__ inline u64 shuffleWide(u64 value, u32 lane) {
    const u64 high = vendor::shuffle(u32(value >> 32), lane);
    return high << 32 | vendor::shuffle(u32(value), lane);
}

// Adds every lane's amount with one atomic.
__device__ inline void warpAdd(u64* counter, u32 amount) {
    const u32 sum = inclusiveWarpSum(amount);
    if (laneId() == kWarpWidth - 1 && sum != 0) vendor::fetchAdd(counter, sum);
}

// The same, and returns the counter as this lane found it.
template <class Count>
__device__ Count warpFetchAdd(Count* counter, u32 amount) {
    constexpr u32 kLastLane = kWarpWidth - 1;
    const u32 upToHere = inclusiveWarpSum(amount);
    u64 start = 0;
    if (laneId() == kLastLane && upToHere != 0) start = vendor::fetchAdd(counter, upToHere);
    return Count(shuffleWide(start, kLastLane) + upToHere - amount);
}

// Indexing by a variable would move a small array out of its registers.
template <size_t kCount>
__device__ u32 elementAt(const std::array<u32, kCount>& values, u32 index) {
    u32 element = 0;
    for (u32 i = 0; i < kCount; ++i) element |= values[i] & (0 - u32{i == index});
    return element;
}

template <class T>
__device__ void copyToShared(T* shared, const T* global, u32 count) {
    for (u32 i = threadIdx.x; i < count; i += kBlockThreads) shared[i] = global[i];
    __syncthreads();
}

// For arguments that only a rare path reads. On AMD they would each hold a scalar register
// throughout.
template <class T>
__device__ const T& keepInShared(const T& argument) {
    alignas(T) __shared__ std::byte memory[sizeof(T)];
    T* kept = reinterpret_cast<T*>(memory);
    if (threadIdx.x == 0) *kept = argument;
    __syncthreads();
    return *kept;
}

// The same for those that a busy path reads too, and which are therefore moved only if need be.
template <class T>
__device__ const T& spareRegisters(T& argument) {
    if constexpr (vendor::kArgumentsHoldRegisters) return keepInShared(argument);
    return argument;  // NOLINT(bugprone-return-const-ref-from-parameter): T& takes no temporary.
}

}  // namespace slime::gpu
