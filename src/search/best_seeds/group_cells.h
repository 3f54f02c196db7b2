// The cells of a group of sites, each at its greatest weight for any member. What bounds those
// bounds the score of every member.
#pragma once

#include <span>
#include <vector>

#include "search/best_seeds/middle_walk.h"

namespace slime {

constexpr u32 kMostGroupCells = kSquareFrame * kSquareFrame;

struct GroupCell {
    // For each member of a square.
    alignas(16) std::array<u16, kSquareSites> weights;
    Cell offset;

    HOST_DEVICE SiteCell in(u32 members) const {
        u32 weight = 0;
        UNROLL
        for (u32 member = 0; member < kSquareSites; ++member)
            weight = std::max(weight, (members >> member & 1) * weights[member]);
        return {offset, weight};
    }
};

// Those of a whole square, or of its member 0 alone if they would be too many.
std::vector<GroupCell> groupCellsOf(std::span<const SiteCell> cells);

// The cells of one job of the walk. The counters start at 0.
struct JobCells {
    // It may take a group's cells in any order. Each of the walked ones must then be placed.
    template <class Team>
    HOST_DEVICE void add(const SeedSearch& search, const MiddleWalk& walk, RootJob job,
                         const GroupCell* group, u32 number) {
        const CellTerm term = CellTerm::of(job.site, group[number].in(job.members));
        if (term.weight() == 0) return;
        terms[Team::fetchAdd(&count, 1)] = term;
        if (!search.rule.isEven(term.inputOf(job.root))) return;
        const u32 even = Team::fetchAdd(&evenCount, 1);
        angles[even] = CellAngle::of(search.rule, term.inputOf(job.root));
        weights[even] = u16(term.weight());
        numbers[even] = u16(number);
        walk.add<Team>(walked, angles[even], term.weight(), search.tables->weight);
    }

    // A bit for each member whose own cells weigh enough in the bins of an arc from this one.
    template <class Team>
    HOST_DEVICE u32 membersThatMayReach(const SeedSearch& search, const GroupCell* group,
                                        u32 middle, u32 firstBin) const {
        std::array<u32, kSquareSites> sums{};
        for (u32 even = Team::rank(); even < evenCount; even += Team::kSize) {
            const u32 bin = angles[even].at(search.rule, middle) >> kBinShift;
            if ((bin - firstBin) % kBins >= kBinsInArc) continue;
            const std::array<u16, kSquareSites> ofMembers = group[numbers[even]].weights;
            UNROLL
            for (u32 member = 0; member < kSquareSites; ++member) sums[member] += ofMembers[member];
        }
        u32 members = 0;
        UNROLL
        for (u32 member = 0; member < kSquareSites; ++member)
            members |= u32{Team::sum(sums[member]) >= search.least} << member;
        return members;
    }

    HOST_DEVICE void clear() { count = evenCount = walked.offered = walked.grantedWeight = 0; }

    // On the host, all of that at once.
    void fill(const SeedSearch& search, const MiddleWalk& walk, RootJob job,
              std::span<const GroupCell> group);

    u32 count;
    std::array<CellTerm, kMostGroupCells> terms;
    // The even ones, with their numbers in the group.
    u32 evenCount;
    std::array<CellAngle, kMostGroupCells> angles;
    std::array<u16, kMostGroupCells> weights;
    std::array<u16, kMostGroupCells> numbers;
    WalkCells walked;
};

}  // namespace slime
