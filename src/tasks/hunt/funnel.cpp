#include "tasks/hunt/funnel.h"

#include <numeric>

namespace slime {
namespace {

constexpr size_t kRootsRated = 1 << 18;
constexpr size_t kRootsRatedAgain = 1 << 14;
constexpr size_t kRootsSearched = 1 << 11;
constexpr u32 kFewMiddles = 32;
constexpr u32 kManyMiddles = 512;

// The most promising first.
std::vector<RatedRoot> bestOf(const std::vector<RatedRoot>& roots, size_t wanted) {
    std::vector<u32> next(1 << kPromiseBits);
    for (const RatedRoot& root : roots) ++next[root.promise];
    std::exclusive_scan(next.rbegin(), next.rend(), next.rbegin(), 0U);
    std::vector<RatedRoot> best(std::min(wanted, roots.size()));
    for (const RatedRoot& root : roots)
        if (u32& place = next[root.promise]; place < best.size()) best[place++] = root;
    return best;
}

}  // namespace

Funnel::Funnel(Device& device, std::span<const SiteCell> cells, SlimeRule rule)
    : rater_(device.rootRater(cells, rule)),
      sitesAtOnce_(size_t{256} * device.info().worthInCores) {}

std::vector<RootJob> Funnel::jobsAt(std::span<const Position> sites, const Stop& stop) {
    if (sites.empty()) return {};
    const u32 leastEvens = leastEvensAt(sites);
    std::vector<RatedRoot> roots;
    for (size_t first = 0; first < sites.size(); first += sitesAtOnce_) {
        const auto some = sites.subspan(first, std::min(sitesAtOnce_, sites.size() - first));
        for (RatedRoot root :
             bestOf(rater_->rateRich(some, leastEvens, kFewMiddles, stop), kRootsRatedAgain)) {
            root.site += u32(first);
            roots.push_back(root);
        }
        if (stop) return {};
    }
    roots = rater_->rate(sites, bestOf(roots, kRootsRatedAgain), kManyMiddles, stop);
    if (stop) return {};
    std::vector<RootJob> jobs;
    for (const RatedRoot& root : bestOf(roots, kRootsSearched))
        jobs.push_back({sites[root.site], root.root});
    return jobs;
}

// From a sample of the groups. An odd stride spreads it over all roots.
u32 Funnel::leastEvensAt(std::span<const Position> sites) {
    constexpr size_t kGroupsSampled = 1 << 14;
    const auto stride = u32(sites.size() * kRootGroups / kGroupsSampled | 1);
    std::vector<u32> most = rater_->mostEvens(sites, stride);
    const auto last = most.begin() + i64(std::min(kRootsRated / stride, most.size() - 1));
    std::ranges::nth_element(most, last, std::greater());
    return *last;
}

}  // namespace slime
