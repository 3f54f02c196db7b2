// Warp operations in the emulator. One fiber runs at a time, so its atomics are plain arithmetic.
#pragma once

#include <functional>
#include <numeric>
#include <type_traits>
#include <utility>

#include "runtime/block_sum.h"
#include "scheduler.h"

namespace slime::gpu::vendor {

constexpr u32 kWarpWidth = emulator::kLanes;
constexpr u32 kResidentThreads = 1024;
constexpr u32 kResidentSharedKiB = 64;
constexpr bool kArgumentsHoldRegisters = true;
using LaneMask = u64;

inline LaneMask ballot(bool vote) { return emulator::exchange(u32{vote}).nonzero; }
inline u32 shuffle(u32 value, u32 lane) { return emulator::exchange(value).values.at(lane); }
inline void syncWarp() { emulator::exchange(0); }

inline bool anyInBlock(bool vote) {
    thread_local bool any = false;
    any |= vote;
    emulator::waitForBlock();
    const bool result = any;
    emulator::waitForBlock();
    any = false;
    emulator::waitForBlock();
    return result;
}

inline LaneMask orOfLanes(LaneMask bits) {
    const auto orOf = [](u32 half) {
        const auto& values = emulator::exchange(half).values;
        return u64{std::accumulate(values.begin(), values.end(), 0U, std::bit_or())};
    };
    const u64 high = orOf(u32(bits >> 32));
    return high << 32 | orOf(u32(bits));
}

inline u32 inclusiveWarpSum(u32 value) {
    const auto& values = emulator::exchange(value).values;
    return std::accumulate(values.begin(), values.begin() + threadIdx.x % kWarpWidth + 1, 0U);
}

inline u32 warpSum(u32 value) {
    const auto& values = emulator::exchange(value).values;
    return std::accumulate(values.begin(), values.end(), 0U);
}

inline BlockSum scanBlock(u64 value) {
    thread_local u64 running = 0;
    // The threads then go on in their order.
    emulator::waitForBlock();
    const u64 before = std::exchange(running, running + value);
    emulator::waitForBlock();
    const u64 total = running;
    emulator::waitForBlock();
    running = 0;
    return {before, total};
}

inline u32 funnelShift(u32 low, u32 high, u32 right) {
    return u32((u64{high} << 32 | low) >> right);
}
inline u32 rotate(u32 word, u32 right) { return rotateRight(word, right); }

inline u32 addHalf(u32 halves, u32 selector, u32 sum) { return sum + halfOf(halves, selector); }
inline u32 addAndPick(u32& sum, u32 amount, u32 withoutCarry, u32 withCarry) {
    sum += amount;
    return sum < amount ? withCarry : withoutCarry;
}
inline void addIfAtMost(u32& sum, u32 amount, u32 value, u32 bound) {
    sum += value <= bound ? amount : 0;
}
inline void addIfAtLeast(u32& sum, u32 amount, i32 value, i32 bound) {
    sum += value >= bound ? amount : 0;
}

inline void setBits(u32* word, u32 bits) { *word |= bits; }
inline u32 claim(u32* word, u32 value) { return std::exchange(*word, *word == 0 ? value : *word); }

template <class Count>
Count fetchAdd(Count* counter, std::type_identity_t<Count> amount) {
    return std::exchange(*counter, *counter + amount);
}

}  // namespace slime::gpu::vendor
