// The biomes of one world: those that it has stored, and elsewhere those that it will get.
#pragma once

#include <bitset>

#include "core/coordinates.h"
#include "world/cells.h"
#include "world/stored_ground.h"

namespace slime::world {

// A bit for each block of a chunk at one height, by x and then z.
using BlockBits = std::bitset<256>;

struct FloorBiomes {
    BlockBits lost() const { return mushroomFields | deepDark; }
    Biome at(size_t block) const {
        if (deepDark[block]) return Biome::deepDark;
        return mushroomFields[block] ? Biome::mushroomFields : Biome::other;
    }

    BlockBits mushroomFields;
    BlockBits deepDark;
};

// A cell, for a drawing from afar.
struct Glance {
    // Nothing unless it can be computed.
    std::optional<Surface> surface;
    // Roughly the y of the terrain.
    u8 height;
    Biome biome;
};

// What is neither stored nor can be computed is `other`. It serves any thread.
class Ground {
public:
    Ground(u64 seed, Generator generator, std::shared_ptr<const StoredGround> stored = nullptr);

    Biome biomeAt(Point3 block) const;
    // One for each y. It is far quicker than a block at a time.
    std::vector<FloorBiomes> floorsOf(Position chunk, std::span<const i32> ys) const;
    // Quicker still: the cell in which the block lies.
    Glance glanceAt(Point3 block) const;

    // These are always computed.
    bool isSulfurCaveAt(Point3 block) const;
    std::optional<Surface> surfaceAt(Block block) const;

private:
    // The cells above one another.
    struct Column {
        std::shared_ptr<const StoredChunk> stored;
        std::optional<ColumnClimate> climate;
    };

    Point3 cellOf(Point3 block) const;
    Column columnAt(i64 cellX, i64 cellZ) const;
    Biome biomeIn(const Column& column, Point3 cell) const;

    Generator generator_;
    u64 hashedSeed_;
    std::optional<Climate> climate_;
    std::shared_ptr<const StoredGround> stored_;
};

}  // namespace slime::world
