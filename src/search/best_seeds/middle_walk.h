// The first bound, which serves many middles with one lookup for each cell.
//
// Where some neighbouring bits of the scramble are alike, a *step* in those bits of the middle
// turns all cells alike, but for those whose own bits wrap round. Each cell does that once in a
// *lap*. So a walk keeps the windows' counts, and moves the cells in the order in which they are
// due. It moves a *batch* of them at a time, counted at both places, so that its loops are regular.
#pragma once

#include "search/best_seeds/window_counts.h"

namespace slime {

constexpr u32 kCellsAtOnce = 4;

// The even cells of one job in the order in which they are due, and then again for the next lap.
struct WalkCells {
    u32 count;
    std::array<u32, kSmallFrameCells> keys;
    std::array<u16, kSmallFrameCells> weights;
    std::array<u32, 2 * kSmallFrameCells> dues;
    // The last batch is filled up with cells that then count twice.
    std::array<CellAngle, 2 * kSmallFrameCells + kCellsAtOnce> angles;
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
    HOST_DEVICE void addKey(WalkCells& cells, u32 cell, CellTerm term, u32 root) const {
        const u64 input = term.inputOf(root);
        const u32 due = lap() - middleOf(input) % lap();
        cells.keys[cell] = rule_.isEven(input) ? due << kCellBits | cell : kNever;
    }

    HOST_DEVICE void place(WalkCells& cells, u32 cellCount, u32 cell, CellTerm term,
                           u32 root) const {
        const u32 key = cells.keys[cell];
        u32 rank = 0;
        u32 count = 0;
        for (u32 other = 0; other < cellCount; ++other) {
            rank += u32{cells.keys[other] < key};
            count += u32{cells.keys[other] != kNever};
        }
        if (cell == 0) cells.count = count;
        if (key == kNever) return;
        cells.weights[rank] = u16(term.weight());
        cells.dues[rank] = key >> kCellBits;
        cells.dues[count + rank] = (key >> kCellBits) + lap();
        for (u32 i = rank; i < 2 * count + kCellsAtOnce; i += count)
            cells.angles[i] = CellAngle::of(rule_, term.inputOf(root));
    }

    // A flag for each middle that may have so many slime chunks, which the job must have in even
    // cells. `countsOf` looks a bin up.
    template <class CountsOf>
    HOST_DEVICE u64 flagsOf(u32 walk, const WalkCells& cells, u32 leastChunks,
                            CountsOf countsOf) const {
        const u32 bias = 128 - std::min(leastChunks, 128U);
        const u32 count = cells.count;
        const u32 padded = cellsBefore(kBatches, count);
        // Past this, a count might not fit its byte.
        if (count == 0 || bias + padded + padded / kBatches + kCellsAtOnce > 255)
            return ((u64{1} << steps_) - 1) * 0x0001000100010001;
        u32 first = 0;
        while (cells.dues[first] <= tailOf(walk)) ++first;
        const CellAngle* start = &cells.angles[first];
        std::array<WindowCounts, kBatches> countedForBatch{};
        WindowCounts counts = WindowCounts::all(bias);
        u64 batchFlags = 0;
        // The first time round only counts the cells where they start.
        NO_UNROLL
        for (u32 round = 0; round <= kLaps; ++round) {
            const u32 middle = middleAt(walk, round * kMostSteps);
            const u32 turn = round * anglePerLap_;
            const CellAngle* cell = start;
            u32 lapFlags = 0;
            UNROLL
            for (u32 batch = 0; batch < kBatches; ++batch) {
                WindowCounts moved{};
                const CellAngle* end = start + cellsBefore(batch + 1, count);
                NO_UNROLL
                for (; cell != end; cell += kCellsAtOnce) {
                    UNROLL
                    for (u32 i = 0; i < kCellsAtOnce; ++i)
                        moved += countsOf((cell[i].at(rule_, middle) - turn) >> kBinShift);
                }
                counts += moved;
                lapFlags |= u32{counts.anyReaches128()} << batch;
                counts -= countedForBatch[batch];
                countedForBatch[batch] = moved;
            }
            batchFlags = batchFlags >> kBatches | u64{lapFlags} << (64 - kBatches);
        }
        u64 flags = 0;
        for (; batchFlags != 0; batchFlags &= batchFlags - 1) {
            const u32 batch = lowestBit(batchFlags) % kBatches;
            const u32 steps = (1U << firstStepOf(batch + 1, walk, cells, first)) -
                              (1U << firstStepOf(batch, walk, cells, first));
            flags |= u64{steps} << lowestBit(batchFlags) / kBatches * kMostSteps;
        }
        return flags;
    }

private:
    static constexpr u32 kBatches = 16;
    static constexpr u32 kCellBits = 9;
    static constexpr u32 kNever = ~0U;

    HOST_DEVICE constexpr u32 lap() const { return steps_ << shift_; }
    HOST_DEVICE u32 tailOf(u32 walk) const { return walk & ((1U << shift_) - 1); }

    HOST_DEVICE static u32 cellsBefore(u32 batch, u32 count) {
        return (count + kCellsAtOnce - 1) / kCellsAtOnce * batch / kBatches * kCellsAtOnce;
    }

    // By which all earlier batches have wrapped round.
    HOST_DEVICE u32 firstStepOf(u32 batch, u32 walk, const WalkCells& cells, u32 first) const {
        if (batch == kBatches) return steps_;
        const u32 moved = cellsBefore(batch, cells.count);
        return moved == 0 ? 0 : ((cells.dues[first + moved - 1] - tailOf(walk) - 1) >> shift_) + 1;
    }

    SlimeRule rule_;
    u32 shift_ = 0;
    u32 steps_ = 0;
    // What a lap turns the cells by, while none wraps round.
    u32 anglePerLap_ = 0;
};

}  // namespace slime
