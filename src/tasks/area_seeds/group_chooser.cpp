#include "tasks/area_seeds/group_chooser.h"

#include <limits>

namespace slime {
namespace {

constexpr std::array<BlockSize, 7> kFallingSizes = {
    {{4, 4}, {4, 3}, {3, 3}, {3, 2}, {2, 2}, {2, 1}, {1, 1}}};
constexpr double kTooCostly = std::numeric_limits<double>::infinity();

}  // namespace

GroupChooser::GroupChooser(const RootSearch& search)
    : search_(search), walk_(search.rule), cells_(groupCellsOf(siteCellsOf(*search.tables))) {}

const std::vector<RootJob>& GroupChooser::groupsOf(const SiteTile& tile, u32 cutoff) {
    if (!takesGroups(*search_.kernel)) return groups_ = tile.groups(kFallingSizes.back());
    if (&tile == tile_ && cutoff <= cutoff_ + cutoff_ / 128) return groups_;
    tile_ = &tile;
    cutoff_ = cutoff;
    double leastCost = kTooCostly;
    for (const BlockSize size : kFallingSizes) {
        std::vector<RootJob> groups = tile.groups(size);
        const double cost = costOf(groups, cutoff);
        if (cost > leastCost) break;
        leastCost = cost;
        groups_ = std::move(groups);
    }
    return groups_;
}

// In the time that a walk takes for one cell.
double GroupChooser::costOf(std::span<const RootJob> groups, u32 cutoff) const {
    constexpr u32 kSampledWalks = 256;
    constexpr double kCellsThatSetUpIsWorth = 10;
    constexpr double kCellsThatBatchesAreWorth = 50;
    constexpr double kWalksThatBinsAreWorth = 80;
    // Past this, the later bounds of each member take most of the time.
    constexpr double kMostPassing = 0.05;
    const SeedSearch search{search_.tables.get(), nullptr, 0, search_.rule,
                            search_.tables->stepsFor(cutoff)};
    JobCells job;
    double cost = 0;
    double passing = 0;
    for (u32 i = 0; i < kSampledWalks; ++i) {
        const RootJob group = groups[i % groups.size()];
        job.fill(search, walk_, {group.site, shuffled(i) % kRootCount, group.members}, cells_);
        cost += kCellsThatSetUpIsWorth;
        const u32 least = job.walked.leastFor(search);
        if (job.walked.count() < least) continue;
        double middles = 0;
        const u64 suspects = walk_.forPassing(shuffled(~i) % walk_.count(), job.walked, least,
                                              [&](u32 /*middle*/) { ++middles; });
        const double share = middles / walk_.middles();
        // A suspect takes two rounds of a lap.
        cost += (job.walked.count() + kCellsThatBatchesAreWorth) *
                (1 + 2.0 * bitCount(suspects) / walk_.laps() + kWalksThatBinsAreWorth * share);
        passing += share / kSampledWalks;
    }
    return passing > kMostPassing ? kTooCostly : cost * double(groups.size());
}

}  // namespace slime
