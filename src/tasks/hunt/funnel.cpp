#include "tasks/hunt/funnel.h"

#include <numeric>

namespace slime {
namespace {

// Each stage takes about as long as the search of the roots that come out.
constexpr RootSample kGlance{16, 1};
constexpr u32 kSitesRated = 512;
constexpr u32 kRootsRatedAgain = 16'384;
constexpr u32 kRootsSearched = 2048;
constexpr u32 kFewMiddles = 32;
constexpr u32 kManyMiddles = 256;

// The indices of the highest values, the highest first.
template <class ValueOf>
std::vector<u32> highest(size_t wanted, size_t count, ValueOf valueOf) {
    constexpr u32 kValues = 1 << (32 - kRootBits);
    std::vector<u32> next(kValues);
    for (u32 i = 0; i < count; ++i) ++next[valueOf(i)];
    std::exclusive_scan(next.rbegin(), next.rend(), next.rbegin(), 0U);
    std::vector<u32> indices(std::min(wanted, count));
    for (u32 i = 0; i < count; ++i)
        if (u32& place = next[valueOf(i)]; place < indices.size()) indices[place++] = i;
    return indices;
}

std::vector<Position> hottest(RootRater& rater, const std::vector<Position>& sites) {
    const std::vector<RatedRoot> roots = rater.rate(sites, kGlance, kFewMiddles);
    std::vector<u32> sums(sites.size());
    for (u32 i = 0; i < roots.size(); ++i) sums[i / kGlance.perSite()] += roots[i].promise;
    std::vector<Position> kept;
    for (const u32 i : highest(kSitesRated, sites.size(),
                               [&](u32 site) { return sums[site] / kGlance.perSite(); }))
        kept.push_back(sites[i]);
    return kept;
}

}  // namespace

std::vector<RootJob> promisingRoots(RootRater& rater, std::vector<Position> sites,
                                    const Stop& stop) {
    if (sites.size() > kSitesRated) sites = hottest(rater, sites);
    if (sites.empty() || stop) return {};
    const RootSample sample{kRootGroups,
                            std::min(kSitesRated / u32(sites.size()), kGroupRoots / 8)};
    const std::vector<RatedRoot> rich = rater.rate(sites, sample, kFewMiddles);
    if (stop) return {};

    std::vector<Position> siteOf;
    std::vector<RatedRoot> roots;
    for (const u32 i :
         highest(kRootsRatedAgain, rich.size(), [&](u32 root) { return rich[root].promise; })) {
        siteOf.push_back(sites[i / sample.perSite()]);
        roots.push_back(rich[i]);
    }
    roots = rater.rate(siteOf, {1, 1}, kManyMiddles, std::move(roots));
    std::vector<RootJob> jobs;
    for (const u32 i :
         highest(kRootsSearched, roots.size(), [&](u32 root) { return roots[root].promise; }))
        jobs.push_back({siteOf[i], roots[i].root});
    return jobs;
}

}  // namespace slime
