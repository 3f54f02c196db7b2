#include "measure/seed_check.h"

#include "tasks/farm/farm_rules.h"
#include "tasks/farm/recount.h"

namespace slime {
namespace {

std::vector<ScoredSeed> inOrder(std::vector<ScoredSeed> seeds) {
    std::ranges::sort(seeds);
    seeds.erase(std::ranges::unique(seeds).begin(), seeds.end());
    return seeds;
}

}  // namespace

std::vector<ScoredSeed> SeedCase::plainSeeds() const {
    std::vector<ScoredSeed> seeds;
    for (u32 members = job.members; members != 0; members &= members - 1)
        addPlainSeedsOf(lowestBit(members), seeds);
    return inOrder(std::move(seeds));
}

void SeedCase::addPlainSeedsOf(u32 member, std::vector<ScoredSeed>& seeds) const {
    const Recounter recounter(score, rule);
    const Position site = job.siteOf(member);
    const auto recount = [&](u64 seed) {
        if (const u32 found = recounter.scoreAt(seed, site); found >= least)
            seeds.push_back({{0, member}, found, seed});
    };
    const std::vector<u64> gaining = reference::sumsSlimeByRedraw(rule.slimeSeed());
    std::vector<std::pair<u64, u32>> evens;
    for (const auto [offset, weight] : siteCellsOf(*ScoreTables::of(score))) {
        const u64 term =
            reference::chunkOffset(reference::offsetChunk({site.x, site.z}, offset.dx, offset.dz));
        if (rule.isEven(job.root + term)) evens.emplace_back(term, weight);
        for (const u64 input : gaining)
            if (rootOf(input - term) == job.root) recount((input - term) & kSeedMask);
    }
    for (u64 seed = job.root; seed < u64{1} << kTopShift; seed += kRootCount) {
        // A cell is on the arc for a run of turns, which may go round past the last one.
        std::array<u32, kTopCount> rises{};
        u32 weightOnArc = 0;
        for (const auto& [term, weight] : evens) {
            const u32 toArc = 0 - angleOf(rule, seed + term);
            const u32 first = ((toArc - 1) >> kTurnShift) + 1;
            const u32 end = ((toArc + kSlimeArc) >> kTurnShift) + 1;
            rises[first % kTopCount] += weight;
            rises[end % kTopCount] -= weight;
            if (end % kTopCount < first % kTopCount) weightOnArc += weight;
        }
        for (u32 turn = 0; turn < kTopCount; ++turn) {
            weightOnArc += rises[turn];
            if (weightOnArc >= least) recount(turnedSeed(rule, seed, turn));
        }
    }
}

std::vector<ScoredSeed> SeedCase::seedsBy(BestSeedFinder& finder, const Kernel* kernel) const {
    return takesGroups(*kernel) ? inOrder(finder.run({{&job, 1}, least, kernel}).seeds)
                                : seedsOfEachMemberBy(finder, kernel);
}

std::vector<ScoredSeed> SeedCase::seedsOfEachMemberBy(BestSeedFinder& finder,
                                                      const Kernel* kernel) const {
    std::vector<RootJob> jobs;
    std::vector<u32> members;
    for (u32 left = job.members; left != 0; left &= left - 1)
        jobs.push_back({job.siteOf(members.emplace_back(lowestBit(left))), job.root});
    std::vector<ScoredSeed> seeds = finder.run({jobs, least, kernel}).seeds;
    for (ScoredSeed& found : seeds) found.at = {0, members.at(found.at.job)};
    return inOrder(std::move(seeds));
}

std::vector<SeedCase> builtInSeedCases(SlimeRule rule) {
    const auto scoreOf = [](ScoreBy by, const char* mask) {
        return FarmRules{by, mask, 24, {}}.score();
    };
    // The roots are rich under the usual rule alone.
    const bool isUsual = rule == SlimeRule();
    return {{"seeds by blocks",
             scoreOf(ScoreBy::blocks, "ring"),
             rule,
             {{228, 434}, rootOf(2265961670914), 0x0460},
             isUsual ? 15'000U : 10'000U},
            {"seeds with a redraw",
             scoreOf(ScoreBy::chunks, "4x4"),
             rule,
             {{1210169, -401014}, rootOf(3687506743285), 0x8001},
             isUsual ? 14U : 9U}};
}

}  // namespace slime
