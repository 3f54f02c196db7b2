// One batch of a search for the best seeds at some sites, as its kernels see it. This has the
// last bound on a middle, and the exact score of the seeds that pass.
// docs/internals/farms.md derives it.
#pragma once

#include <utility>

#include "math/redraw.h"
#include "search/farm/score_tables.h"
#include "search/solve/middle_filter.h"

namespace slime {

// A chunk that can count, by its offset from the site, and the most that it adds to a score.
struct SiteCell {
    Cell offset;
    u32 weight;
};

// The seeds with one root, at a *group*: some *members* of a square of sites.
struct RootJob {
    // The north-west site of the square, which is its member 0.
    Position site;
    u32 root;
    // A bit for each.
    u32 members = 1;

    HOST_DEVICE constexpr Position siteOf(u32 member) const {
        return {addWrapping(site.x, i32(member / kSquareSide)),
                addWrapping(site.z, i32(member % kSquareSide))};
    }
};

constexpr u32 kWholeSquare = (1U << kSquareSites) - 1;

// One site of one job of a batch.
struct JobSite {
    u32 job;
    u32 member;

    auto operator<=>(const JobSite&) const = default;
};

struct ScoredSeed {
    JobSite at;
    u32 score;
    u64 seed;

    auto operator<=>(const ScoredSeed&) const = default;
};

// A cell's input at the seed 0. Its weight rides in the 16 bits that no input uses.
struct CellTerm {
    u64 bits;

    HOST_DEVICE static constexpr CellTerm of(Position site, SiteCell cell) {
        const u64 term =
            termX(addWrapping(site.x, cell.offset.dx)) + termZ(addWrapping(site.z, cell.offset.dz));
        return {(term & kSeedMask) | u64{cell.weight} << 48};
    }

    HOST_DEVICE constexpr u64 inputOf(u64 seed) const { return seed + bits; }
    HOST_DEVICE constexpr u32 weight() const { return u32(bits >> 48); }
};

struct TermsAtSite {
    HOST_DEVICE CellTerm operator[](u32 cell) const { return CellTerm::of(site, cells[cell]); }

    Position site;
    const SiteCell* cells;
};

constexpr u32 kMostSiteCells = 64 * 64;
constexpr u32 kSmallFrameCells = kSmallFrame * kSmallFrame;

// An arc that starts in one bin of angle touches so many.
constexpr u32 kBinsInArc = (kSlimeArc >> kBinShift) + 2;
constexpr u32 kTurnsInBin = kTopCount / kBins;

// The threads that look at one middle together, on a CPU.
struct OneThread {
    static constexpr u32 kSize = 1;

    static u32 rank() { return 0; }
    static u32 sum(u32 value) { return value; }
    static u32 fetchAdd(u32* counter, u32 amount) {
        return std::exchange(*counter, *counter + amount);
    }
};

// `Terms` gives the term of each cell. `Seeds` has push(scoredSeed), and says in kWordsAtOnce what
// its device sums best.
struct SeedSearch {
    const ScoreTables* tables;
    const SiteCell* cells;
    u32 cellCount;
    SlimeRule rule;
    u32 least;
    // A greater seed must score more than the least.
    u64 lastTiedSeed = kSeedMask;

    // An arc that starts in this bin holds no more than one that starts at a cell of the bin, or at
    // its end.
    template <class Team, class Terms>
    HOST_DEVICE bool mayReachOnArcFrom(Terms terms, u64 seed, u32 firstBin) const {
        for (u32 cell = 0; cell <= cellCount; ++cell) {
            u32 start = (firstBin + 1) << kBinShift;
            if (cell < cellCount) {
                const u64 input = terms[cell].inputOf(seed);
                start = angleOf(rule, input);
                if (!rule.isEven(input) || start >> kBinShift != firstBin) continue;
            }
            if (mayReachOnArc<Team>(terms, seed, start)) return true;
        }
        return false;
    }

    // Number i of the turns that bring an angle of this bin to the start of the arc.
    HOST_DEVICE static constexpr u32 turnFrom(u32 firstBin, u32 i) {
        return 0 - (firstBin * kTurnsInBin + i);
    }

    template <class Terms, class Seeds>
    HOST_DEVICE void offer(Terms terms, JobSite at, u64 seed, Seeds& seeds) const {
        u32 score = 0;
        for (u32 cell = 0; cell < cellCount; ++cell)
            score += rule.isSlime(terms[cell].inputOf(seed)) ? terms[cell].weight() : 0;
        if (score >= least && tables->byBlocks) score = blocksOf<Seeds::kWordsAtOnce>(terms, seed);
        if (score >= least + u32{seed > lastTiedSeed}) seeds.push({at, score, seed});
    }

    // Whether the cell of redraw number i gains by it, and in which seed.
    HOST_DEVICE bool gainsAt(const CellTerm* terms, u32 root, u32 i, u64& seed) const {
        const CellTerm term = terms[i / kRedrawsPerRoot];
        const u64 state = redrawnState(rule, term.inputOf(root), i % kRedrawsPerRoot);
        seed = (inputWithFirstState(rule, state) - term.bits) & kSeedMask;
        return stateGains(state);
    }

    // Whether the cells that may be slime in this seed weigh enough.
    template <class Team>
    HOST_DEVICE bool mayReachIn(u64 seed, const CellTerm* terms, u32 termCount) const {
        u32 weight = 0;
        for (u32 cell = Team::rank(); cell < termCount; cell += Team::kSize) {
            const CellTerm term = terms[cell];
            weight += term.weight() * u32{mayBeSlime(rule, term.inputOf(seed))};
        }
        return Team::sum(weight) >= least;
    }

private:
    template <class Team, class Terms>
    HOST_DEVICE bool mayReachOnArc(Terms terms, u64 seed, u32 start) const {
        const auto isOnArc = [&](u32 cell) {
            const u64 input = terms[cell].inputOf(seed);
            return rule.isEven(input) && angleOf(rule, input) - start <= kSlimeArc;
        };
        u32 weight = 0;
        for (u32 cell = Team::rank(); cell < cellCount; cell += Team::kSize)
            weight += isOnArc(cell) ? terms[cell].weight() : 0;
        if (Team::sum(weight) < least) return false;
        if (!tables->byBlocks) return true;
        std::array<u32, Overlaps::kWords / Team::kSize> sums{};
        for (u32 cell = 0; cell < cellCount; ++cell) {
            if (!isOnArc(cell)) continue;
            const Overlaps& overlaps = tables->overlaps[tables->chunkAt(cells[cell].offset)];
            for (u32 i = 0; i < sums.size(); ++i)
                sums[i] += overlaps.pairs[Team::rank() * sums.size() + i];
        }
        u32 best = 0;
        for (const u32 pair : sums) best = std::max({best, pair & 0xFFFF, pair >> 16});
        return Team::sum(u32{best >= least}) != 0;
    }

    template <u32 kWordsAtOnce, class Terms>
    HOST_DEVICE u32 blocksOf(Terms terms, u64 seed) const {
        std::array<u32, kSmallFrame> columns{};
        for (u32 cell = 0; cell < cellCount; ++cell) {
            const Cell offset = cells[cell].offset;
            columns[u32(offset.dx + tables->anchor.dx)] |=
                u32{rule.isSlime(terms[cell].inputOf(seed))} << (offset.dz + tables->anchor.dz);
        }
        return tables->blocksFrom<kWordsAtOnce>(
            [&](const MaskWord& word) { return columns[word.column]; }, least);
    }
};

}  // namespace slime
