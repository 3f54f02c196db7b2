// The first bound, which serves many middles with one lookup for each cell.
//
// Where some neighbouring bits of the scramble are alike, a *step* in those bits of the middle
// turns all cells alike, but for those whose own bits wrap round. Each cell does that once in a
// *lap*. So a walk keeps the windows' counts, and at each step moves only the cells that are due.
#pragma once

#include "search/best_seeds/window_counts.h"

namespace slime {

// The even cells of one job in the order in which they are due, and then again for the next lap.
struct WalkCells {
    u32 count;
    std::array<u32, kSmallFrameCells> keys;
    std::array<u32, 2 * kSmallFrameCells + 1> dues;
    std::array<CellAngle, 2 * kSmallFrameCells> angles;
};

class MiddleWalk {
public:
    static constexpr u32 kMostSteps = 16;
    static constexpr u32 kLaps = 4;

    // Takes the longest run of bits that leaves room above it for the laps.
    constexpr explicit MiddleWalk(SlimeRule rule) : rule_(rule) {
        for (u32 shift = 0; shift < kMiddleBits; ++shift) {
            for (u32 steps = 2; steps <= kMostSteps && kLaps * steps << shift <= kMiddleCount;
                 steps *= 2) {
                const u32 bits = (rule.middleScramble() >> shift) % steps;
                if (steps < steps_ || (bits != 0 && bits != steps - 1)) continue;
                shift_ = shift;
                steps_ = steps;
                anglePerLap_ = (bits == 0 ? lap() : 0 - lap()) * kAnglePerMiddle;
            }
        }
    }

    // The walks of one job.
    HOST_DEVICE u32 count() const { return kMiddleCount / (kLaps * steps_); }

    HOST_DEVICE u32 middleAt(u32 walk, u32 flag) const {
        return tailOf(walk) + ((walk >> shift_) * kLaps + flag / kMostSteps) * lap() +
               (flag % kMostSteps << shift_);
    }

    // The cells are sorted in two rounds, each of which may take them in any order.
    HOST_DEVICE void addKey(WalkCells& cells, u32 cell, u64 input) const {
        const u32 due = lap() - middleOf(input) % lap();
        cells.keys[cell] = rule_.isEven(input) ? due << kCellBits | cell : kNever;
    }

    HOST_DEVICE void place(WalkCells& cells, u32 cellCount, u32 cell, u64 input) const {
        const u32 key = cells.keys[cell];
        u32 rank = 0;
        u32 count = 0;
        for (u32 other = 0; other < cellCount; ++other) {
            rank += u32{cells.keys[other] < key};
            count += u32{cells.keys[other] != kNever};
        }
        if (cell == 0) {
            cells.count = count;
            cells.dues[2 * count] = kNever;
        }
        if (key == kNever) return;
        cells.dues[rank] = key >> kCellBits;
        cells.dues[count + rank] = (key >> kCellBits) + lap();
        cells.angles[rank] = cells.angles[count + rank] = CellAngle::of(rule_, input);
    }

    // A flag for each middle that may have so many slime chunks. `countsOf` looks a bin up.
    template <class CountsOf>
    HOST_DEVICE u64 flagsOf(u32 walk, const WalkCells& cells, u32 leastChunks,
                            CountsOf countsOf) const {
        const u32 bias = 128 - std::min(leastChunks, 128U);
        // Past this, a count might not fit its byte.
        if (bias + cells.count > 255) return ((u64{1} << steps_) - 1) * 0x0001000100010001;
        const std::array<u32, kMostSteps + 1> firstDue = firstDueIn(walk, cells);
        std::array<WindowCounts, kMostSteps> countedForStep{};
        WindowCounts counts = WindowCounts::all(bias);
        u64 flags = 0;
        // The first time round only counts the cells where they start.
        for (u32 round = 0; round <= kLaps; ++round) {
            const u32 middle = middleAt(walk, round * kMostSteps);
            u32 lapFlags = 0;
            UNROLL
            for (u32 step = 0; step < kMostSteps; ++step) {
                if (step >= steps_) break;
                lapFlags |= u32{counts.anyReaches128()} << step;
                WindowCounts moved{};
                for (u32 i = firstDue[step]; i < firstDue[step + 1]; ++i)
                    moved += countsOf((cells.angles[i].at(rule_, middle) - round * anglePerLap_) >>
                                      kBinShift);
                counts += moved;
                counts -= countedForStep[step];
                countedForStep[step] = moved;
            }
            flags = flags >> kMostSteps | u64{lapFlags} << (64 - kMostSteps);
        }
        return flags;
    }

private:
    static constexpr u32 kCellBits = 9;
    static constexpr u32 kNever = ~0U;

    HOST_DEVICE constexpr u32 lap() const { return steps_ << shift_; }
    HOST_DEVICE u32 tailOf(u32 walk) const { return walk & ((1U << shift_) - 1); }

    // For each step, the first of the cells that wrap round just after it.
    HOST_DEVICE std::array<u32, kMostSteps + 1> firstDueIn(u32 walk, const WalkCells& cells) const {
        std::array<u32, kMostSteps + 1> first{};
        u32 cell = 0;
        UNROLL
        for (u32 step = 0; step <= kMostSteps; ++step) {
            while (cells.dues[cell] <= tailOf(walk) + (step << shift_)) ++cell;
            first[step] = cell;
        }
        return first;
    }

    SlimeRule rule_;
    u32 shift_ = 0;
    u32 steps_ = 0;
    // What a lap turns the cells by, while none wraps round.
    u32 anglePerLap_ = 0;
};

}  // namespace slime
