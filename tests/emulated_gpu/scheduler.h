// Runs a kernel on the host, a block at a time. Each GPU thread is a fiber, which runs until it
// needs the rest of its warp or block.
#pragma once

#include <array>
#include <functional>

#include "math/integers.h"

namespace slime::emulator {

constexpr u32 kLanes = 64;

struct Exchange {
    std::array<u32, kLanes> values;
    u64 nonzero;
};

// Throws if a warp operation is reached by only some lanes.
void runGrid(u32 blocks, u32 threads, const std::function<void()>& kernel);

// Waits for the warp, and gives the value of every lane.
const Exchange& exchange(u32 value);
void waitForBlock();

struct Index {
    u32 x;
};

}  // namespace slime::emulator

inline thread_local slime::emulator::Index threadIdx, blockIdx, gridDim;
