// The best rows over all seeds. Seeds with the same slime chunks at a site make one row, with the
// smallest of them.
#pragma once

#include <map>
#include <set>

#include "tasks/farm/farm_rules.h"
#include "tasks/farm/recount.h"

namespace slime {

// It serves any thread.
//
// A listed row keeps out at most one of the rows at any one site, since their seeds differ. So
// once a site has `top` rows, nothing behind the last of them can matter.
class SeedBoard final : public SiteList {
public:
    explicit SeedBoard(const FarmRules& rules)
        : ranking_(rules.ranking),
          recounter_(rules.withoutBiomes()),
          cutoff_(rules.ranking.leastScore) {}

    void add(const Site& site) override { kept(site); }
    // As the reference places it. Nothing if it cannot matter, or its row has a smaller seed.
    // Throws if it has another score by the reference, or too many rows have to be held.
    std::optional<Site> kept(const Site& found);
    u32 cutoffAt(Position site) const;
    // No greater seed with this score can matter there.
    u64 lastSeedWith(u32 score, Position site) const;
    // True once for each new best score.
    bool isNewBest(const Site& site);

    std::vector<Site> listed() override;

    [[noreturn]] static void failOverLimit();

private:
    struct AtSite {
        std::map<std::vector<bool>, Site> rows;
        // The ranks of its best rows.
        std::set<std::pair<u32, i64>> top;
    };

    u64 mostAtSite() const { return ranking_.onePer == OnePer::site ? 1 : ranking_.top; }
    void dropRowsBelowCutoff();

    Ranking ranking_;
    Recounter recounter_;
    mutable std::mutex mutex_;
    std::map<std::pair<i32, i32>, AtSite> sites_;
    u32 cutoff_;
    u32 best_ = 0;
    u64 held_ = 0;
    u64 nextDrop_ = 0;
};

}  // namespace slime
