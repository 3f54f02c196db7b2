#include "tasks/show/survey.h"

#include <utility>

#include "io/text/messages.h"
#include "tasks/common/recheck.h"
#include "tasks/farm/build_planner.h"

namespace slime {

WorldMap surveyWorld(const Seed& seed, SlimeRule rule, i64 west, i64 north, BlockSize size) {
    if (!std::in_range<i32>(std::min(west, north)) ||
        !std::in_range<i32>(std::max(west + size.width, north + size.height) - 1))
        fail("that area leaves the 32-bit range of chunk coordinates");
    WorldMap map{seed, rule, {i32(west), i32(north)}, size.width};
    for (u32 row = 0; row < size.height; ++row) {
        std::string& chunks = map.rows.emplace_back();
        for (u32 column = 0; column < size.width; ++column) {
            const reference::Chunk chunk{i32(map.chunkX(column)), i32(map.chunkZ(row))};
            chunks +=
                reference::isSlimeChunk(u64(seed.number), chunk, referenceRule(rule)) ? '#' : '.';
        }
    }
    return map;
}

void markMatches(WorldMap& map, const DrawnPattern& drawn) {
    const Pattern& pattern = drawn.pattern;
    std::vector<Position> matches;
    for (u32 row = 0; row < map.height(); ++row) {
        for (u32 column = 0; column < map.width; ++column) {
            const Position at{i32(map.chunkX(column)), i32(map.chunkZ(row))};
            if (!referenceShows(pattern, map.rule, u64(map.seed.number), at)) continue;
            matches.push_back(at);
            for (const auto [dx, dz] : pattern.slime().empty() ? pattern.cells() : pattern.slime())
                map.mark(column + u32(dx), row + u32(dz));
        }
    }
    const std::string name =
        fmt::format("{} by {} {}", drawn.width, drawn.height,
                    pattern.solidBlock().width != 0 ? "block of slime chunks" : "pattern");
    if (matches.size() != 1) {
        map.subject = {
            fmt::format("{} of a {}", counted(matches.size(), "match", "matches"), name)};
        return;
    }
    const auto [x, z] = matches.front();
    map.subject = {"A " + name, fmt::format("From block {}, {}, in chunk {}, {}",
                                            x * kBlocksPerChunk, z * kBlocksPerChunk, x, z)};
}

u32 markFarm(WorldMap& map, Position site, const FarmRules& rules, std::optional<Block> stand) {
    const Recounter recounter(rules);
    if (!stand) {
        const reference::Standing best = recounter.counter().bestStanding(
            recounter.worldOf(u64(map.seed.number)), {site.x, site.z});
        stand = {best.x, best.z};
    }
    const BuildPlan plan = planFarm(rules, recounter, map.seed.number, *stand);
    for (const BuildPlan::Dig& dig : plan.digs)
        map.mark(u32(dig.chunk.x) - u32(map.corner.x), u32(dig.chunk.z) - u32(map.corner.z));
    map.range = {*stand, plan.innerRadius, plan.outerRadius};
    map.subject = {
        fmt::format("Slimes spawn on {} {}", counted(plan.spawningBlocks, "block", "blocks"),
                    rules.describeFloors()),
        fmt::format("Stand at x = {}, y = {}, z = {}", stand->x, plan.feetY, stand->z)};
    return plan.spawningBlocks;
}

void markSite(WorldMap& map, Position site, const FarmRules& rules) {
    const Score score = rules.score();
    const std::vector<bool> isSlime =
        Recounter(rules).counter().slimeUnderMask(u64(map.seed.number), {site.x, site.z});
    for (size_t i = 0; const auto [dx, dz] : score.mask.slime())
        if (isSlime[i++])
            map.mark(u32(site.x) + u32(dx - score.anchor().dx) - u32(map.corner.x),
                     u32(site.z) + u32(dz - score.anchor().dz) - u32(map.corner.z));
    map.subject = {
        fmt::format("{} ({})",
                    counted(u64(std::ranges::count(isSlime, true)), "slime chunk", "slime chunks"),
                    rules.describeSettings()),
        fmt::format("Around chunk {}, {}", site.x, site.z)};
}

void addBiomes(WorldMap& map, const world::Ground& ground, i32 y) {
    constexpr u64 kMostSamples = u64{kMaxMapSide} * kMaxMapSide;
    u32 side = kChunkSide;
    while (side > 1 && u64{map.width} * map.height() * side * side > kMostSamples) side /= 4;
    map.biomeSamples = side;
    map.biomeY = y;
    map.biomes.resize(size_t{map.width} * map.height() * side * side);
    for (u32 chunk = 0; chunk < map.width * map.height(); ++chunk) {
        const auto [column, row] = std::pair(chunk % map.width, chunk / map.width);
        const Position at{i32(map.chunkX(column)), i32(map.chunkZ(row))};
        const auto [west, north] = cornerOfChunk(at);
        const bool isByBlock = side == kChunkSide;
        const world::FloorBiomes floor =
            isByBlock ? ground.floorsOf(at, {&y, 1}).front() : world::FloorBiomes();
        for (u32 i = 0; i < side * side; ++i) {
            const auto [x, z] = std::pair(i / side, i % side);
            map.biomes[(size_t{row} * side + z) * map.width * side + column * side + x] =
                isByBlock
                    ? floor.at(i)
                    : ground.glanceAt({west + (16 * x + 8) / side, y, north + (16 * z + 8) / side})
                          .biome;
        }
    }
    if (std::ranges::count(map.biomes, world::Biome::other) == std::ssize(map.biomes))
        map.biomes.clear();
}

BlockSize largestBlockAt(u64 seed, SlimeRule rule, Position at) {
    const auto rankOf = [](BlockSize block) {
        return std::pair(std::min(block.width, block.height) >= 2, block.width * block.height);
    };
    BlockSize best{};
    for (u32 height = 1, widest = kMaxPatternSide; widest != 0 && height <= kMaxPatternSide;
         ++height) {
        u32 width = 0;
        while (width < widest &&
               reference::isSlimeChunk(
                   seed, reference::offsetChunk({at.x, at.z}, i32(width), i32(height - 1)),
                   referenceRule(rule)))
            ++width;
        widest = width;
        if (rankOf({width, height}) > rankOf(best)) best = {width, height};
    }
    return best;
}

}  // namespace slime
