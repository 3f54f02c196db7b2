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

u32 markFarm(WorldMap& map, Position site, u32 height) {
    const auto [x, z, blocks] = reference::FarmCounter({}, i32(height), map.rule.slimeSeed())
                                    .bestStanding(u64(map.seed.number), {site.x, site.z});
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

std::optional<DrawnPattern> largestBlockAt(u64 seed, SlimeRule rule, Position at) {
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
        if (width * height > best.width * best.height) best = {width, height};
    }
    if (best.width == 0) return std::nullopt;
    return DrawnPattern::of(std::vector(best.height, std::string(best.width, '#')));
}

}  // namespace slime
