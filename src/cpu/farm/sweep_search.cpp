#include "cpu/farm/site_searches.h"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/farm/sweep_search.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/scan/patch_bits.h"

HWY_BEFORE_NAMESPACE();
namespace slime::cpu::HWY_NAMESPACE {
namespace {

// A lane is a row of squares.
class Sweeper {
public:
    HWY_INLINE Sweeper(const Farm& farm, const Sweep& sweep)
        : farm_(farm),
          sweep_(sweep),
          corner_(farm.scan.cornerAt(sweep.sites.corner)),
          bound_(SquareBound::leastFor(*farm.tables, farm.cutoff.score)) {
        for (u32 row = 0; row < kSweepSquares * kSquareSide; ++row) {
            rows_[row % kSquareSide][row / kSquareSide] =
                shiftedTerm(farm.scan.seeds[sweep.sites.corner.world] +
                            termZ(addWrapping(corner_.z, i32(row))));
        }
    }

    HWY_INLINE void takeStep(u32 step, SiteStore& store) {
        std::array<ColumnParts, kSquareSide> columns;
        for (u32 i = 0; i < kSquareSide; ++i) {
            const i32 x = addWrapping(corner_.x, i32(step * kSquareSide + i));
            for (u32 word = 0; word < ColumnParts::kWords; ++word)
                columns[i].words[word] = ColumnParts::wordOf(x, word);
        }
        for (u32 first = 0; first < sweep_.squareRows(); first += kLanes)
            countSquares(columns, first);
        for (u32 first = 0; first * kSquareSide < sweep_.sites.rows; first += kLanes) {
            const Lanes flags = advanceBounds(first);
            for (u32 lane = 0; lane < kLanes && anyIn(flags); ++lane)
                if (flags[lane] != 0 && sweep_.hasSites(step, first + lane))
                    recount(step, first + lane, flags[lane], store);
        }
    }

private:
    using Rows = std::array<u32, kSweepSquares + kLanes>;

    HWY_INLINE void countSquares(const std::array<ColumnParts, kSquareSide>& columns, u32 first) {
        const SlimeRule rule = farm_.scan.pattern.rule;
        constexpr u32 kChunks = kSquareSide * kSquareSide;
        std::array<Lanes, kChunks> highs;
        std::array<Lanes, kChunks> bases;
        std::array<Lanes, kChunks> selectors;
        for (u32 i = 0; i < kChunks; ++i) {
            const u64* rows = &rows_[i % kSquareSide][first];
            FOR_EACH_LANE (lane) {
                const ChunkCopies chunk =
                    ChunkCopies::of(rule, columns[i / kSquareSide], rows[lane]);
                highs[i][lane] = chunk.high;
                bases[i][lane] = chunk.base;
                selectors[i][lane] = chunk.selector;
            }
        }
        for (u32 pair = 0; pair < sweep_.pairs(); ++pair) {
            u32* counts = &counts_[pair / 2][first];
            Lanes sums;
            FOR_EACH_LANE (lane) {
                u32 sum = 0;
                UNROLL
                for (u32 i = 0; i < kChunks; ++i) {
                    const ChunkCopies chunk{highs[i][lane], bases[i][lane], selectors[i][lane]};
                    const u32 angle = chunk.angleOf(
                        rule,
                        chunk.high + halfOf(columns[i / kSquareSide].words[pair], chunk.selector));
                    sum += angle <= kSlimeArc ? chunk.selector : 0;
                }
                sums[lane] = sum;
            }
            FOR_EACH_LANE (lane)
                counts[lane] = pair % 2 == 0 ? sums[lane] : counts[lane] | sums[lane] << 16;
        }
    }

    HWY_INLINE Lanes advanceBounds(u32 first) {
        const SquareBound bound = bound_;
        Lanes flags{};
        Lanes fives{};
        for (u32 word = 0; 2 * word < sweep_.pairs(); ++word) {
            const u32* counts = &counts_[word][first];
            std::array<Lanes, 4> sums = sums_[first / kLanes][word];
            FOR_EACH_LANE (lane) {
                const ColumnSums column =
                    ColumnSums::of(counts[lane], counts[lane + 1], counts[lane + 2],
                                   counts[lane + 3], counts[lane + 4]);
                flags[lane] |= bound.advance(column, word, sums[0][lane], sums[1][lane],
                                             sums[2][lane], sums[3][lane]);
                fives[lane] |= column.five;
            }
            sums_[first / kLanes][word] = sums;
        }
        FOR_EACH_LANE (lane)
            flags[lane] = bound.guarded(flags[lane], fives[lane], alarms_[first + lane]);
        return flags;
    }

    // A square is a patch of its own.
    HWY_NOINLINE HWY_FLATTEN void recount(u32 step, u32 squareRow, u32 flags, SiteStore& store) {
        constexpr PatchGrid kGrid{kSmallFrame - 1, kSmallFrame - 1, 1, 1, 1, 1};
        for (flags &= allFlags_; flags != 0 && !store.overBudget(); flags &= flags - 1) {
            const Patch patch{sweep_.squareAt(step, squareRow, lowestBit(flags)), kSquareSide,
                              kSquareSide};
            fillPatch<kSquareFrame>(farm_.scan, kGrid, patch, memory_);
            if (farm_.tables->square.countIn(
                    [&](const MaskWord& word) { return memory_.bits[word.column]; }, 0) >=
                farm_.leastInSquare)
                offerSquare(farm_, patch, memory_.bits.data(), 0, 0, store);
        }
    }

    const Farm& farm_;
    Sweep sweep_;
    Position corner_;
    SquareBound bound_;
    u32 allFlags_ = sweep_.allFlags();
    alignas(64) std::array<std::array<u64, kSweepSquares>, kSquareSide> rows_{};
    alignas(64) std::array<Rows, kCountWords> counts_{};
    alignas(64) Rows alarms_{};
    alignas(64)
        std::array<std::array<std::array<Lanes, 4>, kCountWords>, kSweepSquares / kLanes> sums_{};
    PatchMemory<SlimeBits> memory_;
};

HWY_FLATTEN void farmSweep(const Farm& farm, const Sweep& sweep, SiteStore& store) {
    Sweeper sweeper(farm, sweep);
    for (u32 step = 0; step < sweep.steps() && !store.overBudget(); ++step)
        sweeper.takeStep(step, store);
}

}  // namespace
}  // namespace slime::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slime::cpu {

HWY_EXPORT(farmSweep);

void searchSweep(const Farm& farm, const Sweep& sweep, SiteStore& store) {
    if (sweep.copies != 0) HWY_DYNAMIC_DISPATCH(farmSweep)(farm, sweep, store);
}

}  // namespace slime::cpu
#endif
