#include "world/ground.h"

#include <algorithm>

namespace slime::world {
namespace {

// A chunk has no cells outside the world.
i32 insideWorld(i32 cellY) { return std::clamp(cellY, -16, 79); }

// The cells that the blocks of a chunk at one height can take: its own, and one more on each side,
// in two layers.
class CellsAround {
public:
    static constexpr size_t kSide = 6;
    static constexpr size_t kColumns = kSide * kSide;
    static constexpr size_t kCount = 2 * kColumns;

    explicit CellsAround(Point3 corner) : first_(firstCellAround(corner)) {}

    Point3 at(size_t number) const {
        return {first_.x + i64(number % kColumns / kSide), first_.y + i32(number / kColumns),
                first_.z + i64(number % kSide)};
    }
    size_t numberOf(Point3 cell) const {
        return size_t(cell.y - first_.y) * kColumns + size_t(cell.x - first_.x) * kSide +
               size_t(cell.z - first_.z);
    }

private:
    Point3 first_;
};

FloorBiomes spreadOverBlocks(const std::array<Biome, CellsAround::kCount>& biomes, Point3 corner,
                             u64 hashedSeed) {
    FloorBiomes floor;
    if (std::ranges::count(biomes, biomes[0]) == std::ssize(biomes)) {
        if (biomes[0] == Biome::mushroomFields) floor.mushroomFields.set();
        if (biomes[0] == Biome::deepDark) floor.deepDark.set();
        return floor;
    }
    const CellsAround cells(corner);
    std::array<Jitter, CellsAround::kCount> jitters{};
    for (size_t i = 0; i < jitters.size(); ++i) jitters[i] = jitterOf(hashedSeed, cells.at(i));
    for (u32 block = 0; block < BlockBits().size(); ++block) {
        const Point3 cell = cellOfBlock({corner.x + block / 16, corner.y, corner.z + block % 16},
                                        [&](Point3 near) { return jitters[cells.numberOf(near)]; });
        floor.mushroomFields[block] = biomes[cells.numberOf(cell)] == Biome::mushroomFields;
        floor.deepDark[block] = biomes[cells.numberOf(cell)] == Biome::deepDark;
    }
    return floor;
}

}  // namespace

Ground::Ground(u64 seed, Generator generator, std::shared_ptr<const StoredGround> stored)
    : generator_(std::move(generator)),
      hashedSeed_(u64(hashOfSeed(seed))),
      stored_(std::move(stored)) {
    if (generator_.canBeComputed()) climate_.emplace(seed, generator_.type);
}

Point3 Ground::cellOf(Point3 block) const {
    return cellOfBlock(block, [&](Point3 cell) { return jitterOf(hashedSeed_, cell); });
}

Ground::Column Ground::columnAt(i64 cellX, i64 cellZ) const {
    Column column;
    if (stored_) column.stored = stored_->chunkAt({i32(cellX >> 2), i32(cellZ >> 2)});
    if (climate_ && (!column.stored || column.stored->awaitsDeepening))
        column.climate = climate_->columnAt(cellX, cellZ);
    return column;
}

Biome Ground::biomeIn(const Column& column, Point3 cell) const {
    const Biome computed = column.climate
                               ? biomeOf(*column.climate, insideWorld(cell.y), generator_.version)
                               : Biome::other;
    if (!column.stored || (computed == Biome::deepDark && cell.y < 0)) return computed;
    return column.stored->at(cell.x, cell.y, cell.z);
}

Biome Ground::biomeAt(Point3 block) const {
    const Point3 cell = cellOf(block);
    return biomeIn(columnAt(cell.x, cell.z), cell);
}

Glance Ground::glanceAt(Point3 block) const {
    const Point3 cell{block.x >> 2, block.y >> 2, block.z >> 2};
    const Column column = columnAt(cell.x, cell.z);
    if (!climate_) return {std::nullopt, 0, biomeIn(column, cell)};
    const ColumnClimate climate =
        column.climate ? *column.climate : climate_->columnAt(cell.x, cell.z);
    return {surfaceOf(climate, *climate_, cell.x, cell.z), climate.roughHeight(),
            biomeIn(column, cell)};
}

std::vector<FloorBiomes> Ground::floorsOf(Position chunk, std::span<const i32> ys) const {
    const auto [west, north] = cornerOfChunk(chunk);
    std::array<Column, CellsAround::kColumns> columns;
    for (size_t i = 0; i < columns.size(); ++i) {
        const Point3 cell = CellsAround({west, 0, north}).at(i);
        columns[i] = columnAt(cell.x, cell.z);
    }
    std::vector<FloorBiomes> floors;
    for (const i32 y : ys) {
        const Point3 corner{west, y, north};
        std::array<Biome, CellsAround::kCount> biomes{};
        for (size_t i = 0; i < biomes.size(); ++i)
            biomes[i] = biomeIn(columns[i % columns.size()], CellsAround(corner).at(i));
        floors.push_back(spreadOverBlocks(biomes, corner, hashedSeed_));
    }
    return floors;
}

bool Ground::isSulfurCaveAt(Point3 block) const {
    if (!climate_ || !generator_.version.hasSulfurCaves()) return false;
    const Point3 cell = cellOf(block);
    return isSulfurCave(climate_->columnAt(cell.x, cell.z), insideWorld(cell.y));
}

std::optional<Surface> Ground::surfaceAt(Block block) const {
    if (!climate_) return std::nullopt;
    return world::surfaceAt(*climate_, block.x, block.z);
}

}  // namespace slime::world
