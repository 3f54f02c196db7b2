#include "tasks/show/survey.h"

#include <utility>

#include "farm_reference.h"
#include "io/text/messages.h"
#include "tasks/common/recheck.h"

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
                reference::isSlimeChunk(u64(seed.number), chunk, rule.slimeSeed()) ? '#' : '.';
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

u32 markFarm(WorldMap& map, Position site, u32 height, std::optional<Block> stand) {
    const reference::FarmCounter counter({}, i32(height), map.rule.slimeSeed());
    const auto seed = u64(map.seed.number);
    const auto [x, z, blocks] = stand
                                    ? counter.standingOn(seed, {site.x, site.z}, stand->x, stand->z)
                                    : counter.bestStanding(seed, {site.x, site.z});
    const FarmRange range{{x, z}, height};
    for (u32 row = 0; row < map.height(); ++row)
        for (u32 column = 0; column < map.width; ++column)
            if (map.rows[row][column] == '#' && range.reaches(map.chunkX(column), map.chunkZ(row)))
                map.mark(column, row);
    map.range = range;
    map.subject = {
        fmt::format("Slimes spawn on {} in range", counted(u64(blocks), "block", "blocks")),
        fmt::format("Stand at x = {}, z = {}, {} above the floor", x, z, height)};
    return u32(blocks);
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
                   rule.slimeSeed()))
            ++width;
        widest = width;
        if (rankOf({width, height}) > rankOf(best)) best = {width, height};
    }
    return best;
}

}  // namespace slime
