// The two forms of the tail filter, for a warp whose lanes each bring one cell. They return this
// lane's tail masks, side by side.
#pragma once

#include "runtime/threads.cuh"
#include "search/solve/tail_slide.h"

namespace slime::gpu {

constexpr u32 kMasksPerLane = kTailMasks / kWarpWidth;

struct alignas(4 * kMasksPerLane) LaneMasks : std::array<u32, kMasksPerLane> {
    __device__ static LaneMasks full() {
        LaneMasks masks;
        for (u32& mask : masks) mask = ~0U;
        return masks;
    }

    __device__ static LaneMasks allowedBy(SlimeRule rule, TailPair pair, const u32* tails) {
        LaneMasks allowed;
        for (u32 k = 0; k < kMasksPerLane; ++k) {
            const u32 mask = laneId() + k * kWarpWidth;
            allowed[k] =
                vendor::rotate(tails[tailEntry(rule, pair, mask)], tailRotation(pair, mask));
        }
        return allowed;
    }
};

// search/solve/middle_filter.h has the arithmetic.
struct SegmentFilter {
    struct Memory {
        CellPair pairs[kMaxPairs];
        // All ones for a segment in which the pair does not hold. To OR and AND is one instruction.
        alignas(16) u32 waivers[kMaxPairs][kMostSegments];
    };

    static constexpr u32 kMostCells = kMaxFilterCells;

    u32 segments;

    __device__ u64 run(SlimeRule rule, CellAngle cell, CellAngle next, u32 cellCount,
                       const u32* tails, Memory& memory) const {
        return withSegments(segments, [&](auto fixed) {
            const CellPair pair = pairUp<fixed()>(rule, cell, next);
            return intersect<fixed()>(rule, memory, choosePairs<fixed()>(memory, pair, cellCount),
                                      tails);
        });
    }

private:
    // Lists the pairs worth testing. Returns their number.
    template <u32 kSegments>
    __device__ static u32 choosePairs(Memory& memory, CellPair pair, u32 cellCount) {
        const bool holds = laneId() < cellCount && pair.segments != 0;
        const LaneMask shortOnes = vendor::ballot(holds && pair.isShort(cellCount));
        const LaneMask all = vendor::ballot(holds);
        const u32 slot = pair.isShort(cellCount) ? rankIn(shortOnes)
                                                 : bitCount(shortOnes) + rankIn(all & ~shortOnes);
        if (holds && slot < kMaxPairs) {
            memory.pairs[slot] = pair;
            for (u32 segment = 0; segment < kSegments; ++segment)
                memory.waivers[slot][segment] = (pair.segments >> segment & 1U) - 1;
        }
        vendor::syncWarp();
        return std::min(bitCount(all), u32{kMaxPairs});
    }

    template <u32 kSegments>
    __device__ static u64 intersect(SlimeRule rule, const Memory& memory, u32 pairCount,
                                    const u32* tails) {
        LaneMasks alive[kSegments];
        for (LaneMasks& masks : alive) masks = LaneMasks::full();
#pragma unroll 2
        for (u32 i = 0; i < pairCount; ++i) {
            const CellPair pair = memory.pairs[i];
            const LaneMasks allowed = LaneMasks::allowedBy(rule, pair, tails);
            UNROLL
            for (u32 segment = 0; segment < kSegments; ++segment)
                for (u32 k = 0; k < kMasksPerLane; ++k)
                    alive[segment][k] &= allowed[k] | memory.waivers[i][segment];
        }
        u64 any = 0;
        for (const LaneMasks& masks : alive)
            for (u32 k = 0; k < kMasksPerLane; ++k) any |= u64{masks[k]} << (32 * k);
        return any;
    }
};

// search/solve/tail_slide.h has the arithmetic.
struct SlideFilter {
    struct Memory {
        alignas(16) u32 stops[kMaxFilterCells];
        SlideStep steps[kMaxSlideCells];
        LaneMasks waived[kLaps][kWarpWidth];
    };

    static constexpr u32 kMostCells = kMaxSlideCells;

    __device__ static u64 run(SlimeRule rule, CellAngle cell, CellAngle next, u32 cellCount,
                              const u32* tails, Memory& memory) {
        const u32 stop = laneId() < cellCount ? stopOf(cell, next, laneId()) : kNoStop;
        const u32 count = bitCount(vendor::ballot(stop != kNoStop));
        if (laneId() < kMaxFilterCells) memory.stops[laneId()] = stop;
        for (auto& lap : memory.waived) lap[laneId()] = LaneMasks::full();
        vendor::syncWarp();
        if (stop != kNoStop)
            memory.steps[rankAmong(memory.stops, stop)] = SlideStep::of(rule, cell, next);
        vendor::syncWarp();

        LaneMasks here = LaneMasks::full();
        LaneMasks earlier{};
#pragma unroll 4
        for (u32 i = 0; i < count; ++i) {
            const SlideStep step = memory.steps[i];
            const LaneMasks allowed = LaneMasks::allowedBy(rule, step, tails);
            const LaneMasks waived = std::exchange(memory.waived[step.lap][laneId()], allowed);
            for (u32 k = 0; k < kMasksPerLane; ++k)
                slideOn(here[k], earlier[k], allowed[k], waived[k]);
        }
        u64 any = 0;
        for (u32 k = 0; k < kMasksPerLane; ++k) any |= u64{here[k] | earlier[k]} << (32 * k);
        return any;
    }
};

}  // namespace slime::gpu
