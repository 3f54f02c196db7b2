// From blocks to their biomes.
#include "api/checks.h"
#include "api/handlers.h"
#include "api/score.h"
#include "run/progress.h"

namespace slime {

Answer answerTo(const BiomesRequest& request, Context& /*context*/, Observer& observer,
                Stop& stop) {
    requireJavaTerrain(request.choice, "`biomes`");
    requireBiomeWithSlimes(request.choice);
    const FarmBiomes biomes(request.choice.generator(), {}, regionsOf(request.choice));
    const world::Generator& generator = biomes.generator();
    if (!generator.hasOneBiome() && !biomes.mayLoseBlocks())
        fail(
            "the biomes of a {} world of Minecraft {} cannot be computed: give a --save that has "
            "them",
            generator.typeName(), generator.version.name);
    noteDataPacks(request.choice, observer);
    using enum ColumnType;
    observer.columns({.columns = {{"x", block}, {"y", count}, {"z", block}, {"biome", text}},
                      .seeds = ResultHeading::Seeds::meaningless,
                      .askedBy = "`biomes`"});
    observer.beginRows(request.blocks.size());
    const world::Ground ground = biomes.groundOf(u64(request.seed));
    size_t done = 0;
    for (Progress progress({observer, "biomes", double(request.blocks.size()), "blocks"});
         done < request.blocks.size() && !stop; ++done) {
        progress.done = double(done);
        const world::Point3 at = request.blocks[done];
        observer.row(std::array<Value, 4>{at.x, at.y, at.z,
                                          world::kBiomeNames.at(size_t(ground.biomeAt(at)))});
    }
    const bool isComplete = done == request.blocks.size();
    observer.endRows(isComplete);
    biomes.noteDamage(observer);
    return {isComplete, Summary{fmt::format("Looked in the world of seed {}, with {}", request.seed,
                                            biomes.describe()),
                                counted(done, "block", "blocks"),
                                isComplete ? "complete" : "incomplete: interrupted"}};
}

}  // namespace slime
