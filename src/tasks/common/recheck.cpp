#include "tasks/common/recheck.h"

#include <vector>

#include "io/text/messages.h"
#include "math/rolled_worlds.h"

namespace slime {

reference::Observation observationAt(const Pattern& pattern, SlimeRule rule, Position at) {
    const auto chunksOf = [&](std::span<const Cell> cells) {
        std::vector<reference::Chunk> chunks;
        for (const auto [dx, dz] : cells)
            chunks.push_back(reference::offsetChunk({at.x, at.z}, dx, dz));
        return chunks;
    };
    return {chunksOf(pattern.slime()), chunksOf(pattern.notSlime()), rule.slimeSeed()};
}

reference::Observation observationOf(const Observations& seen, SlimeRule rule) {
    reference::Observation chunks{{}, {}, rule.slimeSeed()};
    for (const auto [x, z] : seen.slime.chunks) chunks.slime.push_back({x, z});
    for (const auto [x, z] : seen.notSlime.chunks) chunks.notSlime.push_back({x, z});
    return chunks;
}

Pattern patternOf(const reference::Observation& offsets) {
    const auto cellsOf = [](std::span<const reference::Chunk> chunks) {
        std::vector<Cell> cells;
        for (const auto [dx, dz] : chunks) cells.push_back({dx, dz});
        return cells;
    };
    return {cellsOf(offsets.slime), cellsOf(offsets.notSlime)};
}

void appendRolledWorlds(u64 seed, std::vector<i64>& worlds) {
    const RolledWorlds rolled = rolledWorlds(seed);
    for (u32 i = 0; i < rolled.count; ++i) {
        const i64 world = reference::JavaRandom(rolled.rollers[i]).nextLong();
        if (world != rolled.worlds[i] || (u64(world) - seed) % reference::kSeedCount != 0)
            fail("the reference does not roll world {}: this program is at fault",
                 rolled.worlds[i]);
        worlds.push_back(world);
    }
}

bool referenceShows(const Pattern& pattern, SlimeRule rule, u64 seed, Position at) {
    const auto isSlime = [&](Cell cell) {
        return reference::isSlimeChunk(seed, reference::offsetChunk({at.x, at.z}, cell.dx, cell.dz),
                                       referenceRule(rule));
    };
    return std::ranges::all_of(pattern.slime(), isSlime) &&
           std::ranges::none_of(pattern.notSlime(), isSlime);
}

void requireMatch(const Pattern& pattern, SlimeRule rule, u64 seed, Position at) {
    if (!referenceShows(pattern, rule, seed, at))
        fail("the reference rejects seed {} at {},{}: the device or this program is at fault",
             i64(seed), at.x, at.z);
}

}  // namespace slime
