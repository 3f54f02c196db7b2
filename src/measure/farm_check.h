// What a farm kernel must find, by the reference.
#pragma once

#include "measure/scan_check.h"
#include "tasks/farm/known_farms.h"
#include "tasks/farm/recount.h"

namespace slime {

struct FarmCase {
    std::string name;
    Score score;
    SlimeRule rule;
    std::vector<u64> seeds;
    ScanArea area;
    u32 least;

    // Asks about every site of the area. They ascend.
    std::vector<ScoredSpot> referenceSites() const {
        const Recounter recounter(score, rule);
        std::vector<ScoredSpot> sites;
        forEachSpot(u32(seeds.size()), area, [&](Spot spot) {
            const u32 found =
                recounter.scoreAt(seeds[spot.world], area.outline.at(spot.column, spot.row));
            if (found >= least) sites.push_back({spot, found});
        });
        return sites;
    }

    // The same by a kernel.
    std::vector<ScoredSpot> sitesBy(SiteFinder& finder, const Kernel* kernel) const {
        std::vector<ScoredSpot> sites = finder.run({seeds, area, {least}, kernel}).sites;
        std::ranges::sort(sites);
        sites.erase(std::ranges::unique(sites).begin(), sites.end());
        return sites;
    }
};

// Each score, with cutoffs that are low enough for many sites and high enough for the bounds to
// matter.
inline std::vector<FarmCase> builtInFarmCases(SlimeRule rule = SlimeRule()) {
    const auto caseOf = [rule](const char* name, ScoreBy by, const char* mask, u32 least,
                               Site near) {
        return FarmCase{name,
                        FarmRules{by, mask, 24, {}}.score(),
                        rule,
                        {u64(near.seed)},
                        copiesAround(near.at, 22, 29),
                        least};
    };
    return {caseOf("farms by blocks", ScoreBy::blocks, "ring", 7800,
                   {182568670158536, {1037419, -1762981}, 0}),
            caseOf("farms by chunks", ScoreBy::chunks, "disc", 33, {1234, {774941, 1665913}, 0}),
            caseOf("farms with a redraw", ScoreBy::chunks, "4x4", 6,
                   {3687506743285, {1210172, -401011}, 0}),
            caseOf("the emptiest sites", ScoreBy::fewest, "ring", 180, {1234, {85, -90}, 0})};
}

}  // namespace slime
