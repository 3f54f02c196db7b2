#include "api/checks.h"

#include "core/repeats.h"

namespace slime {

i64 within(std::string_view name, i64 value, i64 lowest, i64 highest) {
    if (value < lowest || value > highest)
        fail("{} must be a whole number from {} to {}, not {}", name, lowest, highest, value);
    return value;
}

void requireJava(SlimeRule rule, std::string_view consequence) {
    if (rule.isBedrock())
        fail("every world of Bedrock edition has the same slime chunks, {}", consequence);
}

void requireJavaTerrain(const WorldChoice& choice, std::string_view what) {
    if (choice.edition == Edition::bedrock)
        fail(
            "{} is for Java edition: Bedrock edition makes its worlds and spawns its mobs by other "
            "rules, of which this program knows only the slime chunks",
            what);
}

void noteIfShippedForBedrock(SlimeRule rule, std::string_view list, Observer& observer) {
    if (rule.isBedrock())
        observer.say("Note: `pipeline_bench shipped bedrock-{}.csv` has the best at once.", list);
}

void requireSlimeCell(const DrawnPattern& drawn) {
    if (drawn.pattern.slime().empty())
        fail(
            "the pattern has no slime cell (#), and can be looked for only in a known world: see "
            "`solve --seed`");
}

Pipeline pipelineWith(const Kernels& kernels, bool overRegion) {
    // By stage.
    constexpr std::array kCommands = {"solve",       "solve", "solve --seed",
                                      "farm --seed", "farm",  "clusters"};
    Pipeline forced = kTunedPipeline;
    for (const Kernel* kernel : kernels) {
        if (!kernel->isForSolver())
            fail("the kernel {} is for `{}`", kernel->name, kCommands.at(size_t(kernel->stage)));
        if ((kernel->stage == Stage::root ? forced.roots : forced.search) != nullptr)
            fail("--kernel names two {} kernels", nameOf(kernel->stage));
        if ((kernel->needsRegion() || kernel->needsCensus()) && !overRegion)
            fail("the kernel {} takes regions only", kernel->name);
        forced = forced.with(kernel);
    }
    return forced;
}

const Kernel* onlyKernelOf(const SearchSettings& search, Stage stage, const Where& where) {
    const Kernels& kernels = search.kernels;
    if (kernels.empty()) return nullptr;
    if (kernels.size() > 1 || kernels[0]->stage != stage)
        fail("here --kernel takes one kernel of the stage {}", nameOf(stage));
    if (kernels[0]->needsRegion() && where.region() == nullptr)
        fail("the kernel {} takes regions only", kernels[0]->name);
    if (search.rule.isBedrock() && !kernels[0]->takesBedrock())
        fail("the kernel {} is for the rule of Java edition", kernels[0]->name);
    return kernels[0];
}

std::vector<u64> takeDistinctWorlds(SearchSettings& search, const Where& where, bool searchesAll) {
    const Region* region = where.region();
    if (region != nullptr && std::max(region->width(), region->height()) > kLongestScanSide)
        fail("with a seed, a region is at most {} chunks long, nine times the world",
             withCommas(kLongestScanSide));
    std::vector<u64> worlds = std::move(search.worlds);
    dropRepeats(worlds, search.threads);
    if (searchesAll && double(worlds.size()) * double(where.size()) > 9e18)
        fail("that is more than 9e18 positions in all: take fewer seeds or a smaller area");
    return worlds;
}

}  // namespace slime
