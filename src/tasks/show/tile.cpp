#include "tasks/show/tile.h"

#include "tasks/common/recheck.h"

namespace slime {
namespace {

constexpr u32 kMostAlongTile = 128;
constexpr u32 kCellSide = 4;

std::vector<world::Glance> glancesOver(const world::Ground& ground, Block corner, u32 side, i32 y) {
    const u32 step = std::max(side / kMostAlongTile, kCellSide);
    std::vector<world::Glance> glances;
    for (u32 z = step / 2; z < side; z += step)
        for (u32 x = step / 2; x < side; x += step)
            glances.push_back(ground.glanceAt({corner.x + x, y, corner.z + z}));
    return glances;
}

// Each block gets the surface of its cell, and its own biome.
std::vector<world::Glance> blocksOver(const world::Ground& ground, Block corner, u32 side, i32 y) {
    const std::vector<world::Glance> cells = glancesOver(ground, corner, side, y);
    std::vector<world::Glance> blocks(size_t{side} * side);
    for (u32 west = 0; west < side; west += kChunkSide) {
        for (u32 north = 0; north < side; north += kChunkSide) {
            const world::FloorBiomes floor =
                ground.floorsOf(chunkOf(Block{corner.x + west, corner.z + north}), {&y, 1}).front();
            for (u32 i = 0; i < kChunkSide * kChunkSide; ++i) {
                const auto [x, z] = std::pair(west + i / kChunkSide, north + i % kChunkSide);
                world::Glance& block = blocks[z * side + x];
                block = cells[z / kCellSide * (side / kCellSide) + x / kCellSide];
                block.biome = floor.at(i);
            }
        }
    }
    return blocks;
}

}  // namespace

Tile surveyTile(u64 seed, const FarmRules& rules, Block corner, u32 side) {
    constexpr u32 kLongestWithSave = 256;
    Tile tile;
    if (rules.biomes) {
        const world::Ground ground = side <= kLongestWithSave
                                         ? rules.biomes->groundOf(seed)
                                         : world::Ground(seed, rules.biomes->generator());
        tile.glances = (side <= kMostAlongTile ? blocksOver : glancesOver)(
            ground, corner, side, rules.spawning.floors.front());
    }
    const u32 chunks = side / kChunkSide;
    const Position first = chunkOf(corner);
    for (u32 i = 0; chunks <= kMostAlongTile && i < chunks * chunks; ++i)
        tile.isSlime.push_back(reference::isSlimeChunk(
            seed, reference::offsetChunk({first.x, first.z}, i32(i % chunks), i32(i / chunks)),
            referenceRule(rules.rule)));
    return tile;
}

}  // namespace slime
