// What a search of all seeds at a group of sites must find, without its bounds.
#pragma once

#include <string>

#include "search/best_seeds/engines.h"

namespace slime {

struct SeedCase {
    std::string name;
    Score score;
    SlimeRule rule;
    RootJob job;
    u32 least;

    // It adds up the first draws of every middle and top, and the reference scores those that
    // could reach the score, and every seed with a chunk that gains. They ascend.
    std::vector<ScoredSeed> plainSeeds() const;
    // The same by a kernel.
    std::vector<ScoredSeed> seedsBy(BestSeedFinder& finder, const Kernel* kernel) const;
    // The same with a job for each site.
    std::vector<ScoredSeed> seedsOfEachMemberBy(BestSeedFinder& finder, const Kernel* kernel) const;

private:
    void addPlainSeedsOf(u32 member, std::vector<ScoredSeed>& seeds) const;
};

std::vector<SeedCase> builtInSeedCases(SlimeRule rule = SlimeRule());

}  // namespace slime
