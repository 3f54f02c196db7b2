// The order of farms, and the best of those that have been found.
#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "core/coordinates.h"
#include "core/nearness.h"
#include "search/farm/farm.h"

namespace slime {

constexpr u64 kMaxHeldSites = 4'000'000;

struct Site {
    i64 seed;
    Position at;
    u32 score;
    // From its corner to the block to stand on, where the ranking needs that.
    u8 standsEast = 0;
    u8 standsSouth = 0;

    bool operator==(const Site&) const = default;
};

// Of what a list has only the best row. With one for each site, `apart` holds between all seeds.
enum class OnePer : u8 { none, world, site };

struct Ranking {
    Position center;
    // 0 wants all that reach the least score.
    u64 top;
    u32 leastScore;
    // A site is left out if a listed one of its world is less far from it than this in both x and
    // z.
    u32 apart;
    OnePer onePer = OnePer::none;
    // If given, distances go from here to the block to stand on.
    std::optional<Block> centerBlock = {};

    SquaredDistance distanceTo(const Site& site) const {
        if (!centerBlock) return Nearest{center, 0}.distanceTo(site.at);
        const auto [x, z] = cornerOfChunk(site.at);
        return squared(x + site.standsEast - centerBlock->x) +
               squared(z + site.standsSouth - centerBlock->z);
    }

    bool hasRisingCutoff() const { return top != 0 || onePer == OnePer::site; }
    u32 witnessGap() const { return 2 * std::max(apart, 1U) - 1; }

    // The best comes first.
    auto rankOf(const Site& site) const {
        return std::tuple(~site.score, distanceTo(site), site.at.x, site.at.z, site.seed);
    }
};

// Picks and orders the sites of a result.
class SiteList {
public:
    virtual ~SiteList() = default;

    // As the reference has placed it. A site may come more than once. Throws if too many have to be
    // held.
    virtual void add(const Site& site) = 0;
    virtual std::vector<Site> listed() = 0;
};

// Holds every site that may yet be listed, or keep another out of the list. It serves any thread.
//
// A listed site keeps out at most one of some *witnesses*, which are all 2 * apart - 1 from each
// other. So once `top` of those are known, nothing below the last of them can matter.
class Leaderboard final : public SiteList {
public:
    explicit Leaderboard(Ranking ranking) : ranking_(ranking) {}

    void add(const Site& site) override;
    // Raises the cutoff, unless that would take long and gain little. Returns how many sites are
    // held.
    u64 tighten();
    Cutoff cutoff() const;
    // The last witness, once there are enough.
    std::optional<Site> last() const;
    // From another leaderboard of the same ranking.
    void adoptLast(const Site& site);
    bool admits(const Site& site) const;

    std::vector<Site> listed() override;

    [[noreturn]] static void failOverLimit();

private:
    bool isAboveLast(const Site& site) const {
        return !last_ || ranking_.rankOf(site) <= ranking_.rankOf(*last_);
    }
    void sortAndCut();
    std::vector<Site> bestApart(u32 apart) const;

    Ranking ranking_;
    mutable std::mutex mutex_;
    std::vector<Site> sites_;
    size_t sorted_ = 0;
    std::optional<Site> last_;
};

}  // namespace slime
