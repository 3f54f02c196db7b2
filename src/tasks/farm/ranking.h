// The order of farms, and the best of those that have been found.
#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "core/nearness.h"
#include "search/farm/farm.h"

namespace slime {

constexpr u64 kMaxHeldSites = 4'000'000;

struct Site {
    i64 seed;
    Position at;
    u32 score;

    bool operator==(const Site&) const = default;
};

struct Ranking {
    Position center;
    // 0 wants all that reach the least score.
    u64 top;
    u32 leastScore;
    // A site is left out if a listed one of its world is less far from it than this in both x and
    // z.
    u32 apart;

    u32 witnessGap() const { return 2 * std::max(apart, 1U) - 1; }

    // The best comes first.
    auto rankOf(const Site& site) const {
        return std::tuple(~site.score, Nearest{center, 0}.rankOf(site.at), site.seed);
    }
};

// Picks and orders the sites of a result.
class SiteList {
public:
    virtual ~SiteList() = default;

    // A site may come more than once. Throws if too many have to be held.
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
