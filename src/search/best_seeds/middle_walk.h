// The first bound, which serves many middles with one lookup for each cell.
//
// Where some neighbouring bits of the scramble are alike, a *step* in those bits of the middle
// turns all cells alike, but for those whose own bits wrap round. Each cell does that once in a
// *lap*. So a walk keeps the windows' counts, and moves the cells in the order in which they are
// due. It moves a *batch* of them at a time, counted at both places, so that its loops are regular.
//
// A long walk with wide windows finds the *suspects*: the laps and quadrants in which one fills up.
// Each of those is walked again with narrow windows.
#pragma once

#include "search/best_seeds/window_counts.h"

namespace slime {

// A cell as one word, whose top turns it to its place. That is right to within one turn.
struct alignas(16) WalkQuad {
    static constexpr u32 kCells = 4;

    // No angle depends on this bit. In the first word, it marks the last quad of a batch.
    static constexpr u32 kMark = 1U << 31;

    HOST_DEVICE bool endsBatch() const { return words[0] >= kMark; }

    std::array<u32, kCells> words;
};
static_assert((kSlimeArc + (1U << kTurnShift)) >> kBinShift == kSlimeArc >> kBinShift);

// The even cells of one job. The counters start at 0.
struct WalkCells {
    static constexpr u32 kBatches = 16;
    // So that a batch's counts fit a nibble.
    static constexpr u32 kMost = kBatches * 3 * WalkQuad::kCells;

    HOST_DEVICE u32 count() const { return std::min(offered, u32{kMost}); }
    // With few cells, the last batches are empty.
    HOST_DEVICE u32 quadsBefore(u32 batch) const {
        const u32 all = (count() + WalkQuad::kCells - 1) / WalkQuad::kCells;
        return std::max(all * batch / kBatches, std::min(batch, all));
    }

    // The walk counts each cell as the heaviest. So many must be on an arc.
    HOST_DEVICE u32 leastFor(const SeedSearch& search) const {
        const u32 weight = search.tables->weight;
        return (search.least - std::min(search.least, grantedWeight) + weight - 1) / weight;
    }

    u32 offered;
    // Of the cells that are not walked, and so count as if they were on every arc.
    u32 grantedWeight;
    // As they came.
    std::array<u32, kMost> keys;
    std::array<u32, kMost> words;
    // In the order in which they are due.
    std::array<WalkQuad, kMost / WalkQuad::kCells> quads;
    // How far into a lap all earlier batches have wrapped round.
    std::array<u32, kBatches + 1> starts;
};

class MiddleWalk {
public:
    // Takes the longest run of bits, and of those the lowest, which leaves room for most laps.
    constexpr explicit MiddleWalk(SlimeRule rule) : rule_(rule) {
        constexpr u32 kFewestLaps = 4;
        for (u32 shift = 0; shift < kMiddleBits; ++shift) {
            for (u32 steps = 2; steps <= kMostSteps && kFewestLaps * steps << shift <= kMiddleCount;
                 steps *= 2) {
                const u32 bits = (rule.middleScramble() >> shift) % steps;
                if (steps <= steps_ || (bits != 0 && bits != steps - 1)) continue;
                shift_ = shift;
                steps_ = steps;
                anglePerMiddle_ = bits == 0 ? kAnglePerMiddle : 0 - kAnglePerMiddle;
            }
        }
        laps_ = std::min(kMostLaps, kMiddleCount / lap());
        walksWithTail_ = kMiddleCount / lap() / laps_;
    }

    // The walks of one job, and the laps and middles of each.
    HOST_DEVICE u32 count() const { return walksWithTail_ << shift_; }
    HOST_DEVICE u32 laps() const { return laps_; }
    HOST_DEVICE u32 middles() const { return laps_ * steps_; }

    HOST_DEVICE u32 firstMiddleOf(u32 walk) const {
        return walk / walksWithTail_ + walk % walksWithTail_ * laps_ * lap();
    }
    HOST_DEVICE u32 firstMiddleOf(u32 walk, u32 suspect) const {
        return firstMiddleOf(walk) + suspect / kQuadrants * lap();
    }
    HOST_DEVICE u32 middleAfter(u32 firstMiddle, u32 steps) const {
        return firstMiddle + (steps << shift_);
    }

    // The cells are sorted in two rounds, each of which may take them in any order. A light cell
    // adds less to the bound if it is granted than if it counts as the heaviest.
    template <class Team>
    HOST_DEVICE void add(WalkCells& cells, CellAngle cell, u32 weight, u32 heaviest) const {
        const u32 slot = 3 * weight < heaviest ? ~0U : Team::fetchAdd(&cells.offered, 1);
        if (slot >= WalkCells::kMost) {
            Team::fetchAdd(&cells.grantedWeight, weight);
            return;
        }
        const u32 stepped = cell.offset & (lap() - (1U << shift_));
        const u32 turn = (cell.base + stepped * anglePerMiddle_) >> kTurnShift;
        const auto top = u32(turnedSeed(rule_, 0, turn) >> kRootBits);
        cells.keys[slot] = (lap() - cell.offset % lap()) << kSlotBits | slot;
        cells.words[slot] = cell.offset - stepped + top;
    }

    // For each slot below the count. The last quad is filled up with cells that are not there.
    HOST_DEVICE void place(WalkCells& cells, u32 slot) const {
        const u32 count = cells.count();
        const u32 key = cells.keys[slot];
        u32 rank = 0;
        for (u32 other = 0; other < count; ++other) rank += u32{cells.keys[other] < key};
        const bool isLast = rank + 1 == count;
        const u32 quad = rank / WalkQuad::kCells;
        const u32 inQuad = rank % WalkQuad::kCells;
        u32 word = cells.words[slot] & ~WalkQuad::kMark;
        if (rank == 0) cells.starts[0] = 0;
        for (u32 batch = 1; batch <= kBatches; ++batch) {
            if (cells.quadsBefore(batch) != quad + 1) continue;
            word |= WalkQuad::kMark;
            if (isLast || inQuad + 1 == WalkQuad::kCells)
                cells.starts[batch] = isLast ? lap() : key >> kSlotBits;
        }
        cells.quads[quad].words[inQuad] = word;
        for (u32 i = inQuad + 1; isLast && i < WalkQuad::kCells; ++i)
            cells.quads[quad].words[i] = i * kMiddleCount;
    }

    // A bit for each lap and then quadrant in which an arc with `least` cells may start. `wide`
    // looks a bin up.
    template <class CountsOf>
    HOST_DEVICE u64 suspectsOf(u32 walk, const WalkCells& cells, u32 least, CountsOf wide) const {
        constexpr u32 kGatherBytes = 0x01020408;
        u64 suspects = 0;
        run({firstMiddleOf(walk), laps_, 0}, cells, least, wide, [&](u32 lapsDone, Fullness full) {
            suspects |= u64{(full.places >> 7) * kGatherBytes >> 24} << kQuadrants * lapsDone;
        });
        return suspects;
    }

    // A bit for each step of a suspect's lap at which one may still start in its quadrant.
    template <class CountsOf>
    HOST_DEVICE u32 stepsOf(u32 walk, u32 suspect, const WalkCells& cells, u32 least,
                            CountsOf narrow) const {
        if (least == 0) return (1U << steps_) - 1;
        const u32 first = firstMiddleOf(walk, suspect);
        u32 batches = 0;
        run({first, 1, suspect % kQuadrants << 30}, cells, least, narrow,
            [&](u32 /*lapsDone*/, Fullness full) { batches = full.batches; });
        const u32 roundUp = (1U << shift_) - 1 - (first & (lap() - 1));
        u32 steps = 0;
        // A bit for each start and end of a run of batches.
        for (u32 edges = batches ^ batches << 1; edges != 0; edges &= edges - 1)
            steps ^= (1U << ((cells.starts[lowestBit(edges)] + roundUp) >> shift_)) - 1;
        return steps;
    }

    // On the host, both at once: calls take(middle) for each that passes. Returns the suspects.
    template <class Take>
    u64 forPassing(u32 walk, const WalkCells& cells, u32 least, Take take) const {
        const u64 suspects = suspectsOf(walk, cells, least, CountsOfBins<Windows::wide>());
        u32 steps = 0;
        for (u64 left = suspects; left != 0;) {
            const u32 suspect = lowestBit(left);
            left &= left - 1;
            steps |= stepsOf(walk, suspect, cells, least, CountsOfBins<Windows::narrow>());
            if (left != 0 && lowestBit(left) / kQuadrants == suspect / kQuadrants) continue;
            for (; steps != 0; steps &= steps - 1)
                take(middleAfter(firstMiddleOf(walk, suspect), lowestBit(steps)));
        }
        return suspects;
    }

private:
    static constexpr u32 kBatches = WalkCells::kBatches;
    static constexpr u32 kMostSteps = 16;
    static constexpr u32 kMostLaps = 16;
    static constexpr u32 kSlotBits = 8;
    static constexpr u32 kTopBits = 128 * WindowCounts::kEachByte;

    struct Route {
        u32 firstMiddle;
        u32 laps;
        u32 angleOfFirstWindow;
    };

    // When and where a window of one lap may have had enough.
    struct Fullness {
        u32 batches;
        // The top bit of each byte, as in WindowCounts::merged().
        u32 places;
    };

    HOST_DEVICE constexpr u32 lap() const { return steps_ << shift_; }

    // The windows turn with the cells that do not wrap round.
    template <class CountsOf, class Take>
    HOST_DEVICE void run(Route route, const WalkCells& cells, u32 least, CountsOf countsOf,
                         Take take) const {
        using Counts = decltype(countsOf(0));
        const u32 bias = 128 - std::clamp(least, 1U, 128U);
        // A count is at most those at both ends of its lap together. Below this they fit a byte.
        const u32 tooMany = (255 - bias) / 2 + 1;
        const u32 quadCount = cells.quadsBefore(kBatches);
        std::array<Counts, kBatches> countedForBatch{};
        WindowCounts counts = WindowCounts::all(bias);
        bool hadTooMany = false;
        // The first time round only counts the cells where they start.
        NO_UNROLL
        for (u32 round = 0; round <= route.laps; ++round) {
            const u32 middle = route.firstMiddle + round * lap();
            const u32 turn = middle * anglePerMiddle_ + route.angleOfFirstWindow;
            const WalkQuad* quad = cells.quads.data();
            Fullness full{};
            UNROLL
            for (u32 batch = 0; batch < kBatches; ++batch) {
                Counts& counted = countedForBatch[batch];
                // Or the old and the new would each take registers.
                WindowCounts leaving = counted.inBytes();
                leaving.pin();
                counted = Counts{};
                NO_UNROLL
                for (bool isLast = batch >= quadCount; !isLast; ++quad) {
                    const WalkQuad four = *quad;
                    UNROLL
                    for (const u32 word : four.words)
                        counted +=
                            countsOf(CellAngle{word, 0 - turn}.at(rule_, middle) >> kBinShift);
                    isLast = four.endsBatch();
                }
                counts += counted.inBytes();
                full.batches |= u32{(counts.merged() & kTopBits) != 0} << batch;
                full.places |= counts.merged();
                counts -= leaving;
            }
            full.places &= kTopBits;
            WindowCounts atEnd = counts;
            atEnd += WindowCounts::all(128 - tooMany - bias);
            const bool hasTooMany = (atEnd.merged() & kTopBits) != 0;
            if (hasTooMany || hadTooMany || least == 0) full = {(1U << kBatches) - 1, kTopBits};
            hadTooMany = hasTooMany;
            if (round != 0) take(round - 1, full);
        }
    }

    SlimeRule rule_;
    u32 shift_ = 0;
    u32 steps_ = 0;
    u32 laps_ = 0;
    u32 walksWithTail_ = 0;
    // In the steps, while no cell wraps round.
    u32 anglePerMiddle_ = 0;
};

}  // namespace slime
