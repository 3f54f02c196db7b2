#include "world/biomes.h"

namespace slime::world {
namespace {

constexpr i64 kMushroomShore = -10'500;

// Squared, to the boxes of some biomes. Temperature would add the same to each, and so would
// weirdness, except to sulfur caves.
class Distances {
public:
    Distances(const ColumnClimate& column, i32 cellY)
        : c_(column.continentalness),
          h_(column.humidity),
          e_(column.erosion),
          d_(column.depthAt(cellY)) {}

    i64 toSurface() const {
        return gap(c_, -12'000, 10'000) + gapToAny(h_) + gapToAny(e_) +
               std::min(gap(d_, 0, 0), gap(d_, 10'000, 10'000));
    }
    i64 toDeepDark() const {
        return gapToAny(c_) + gapToAny(h_) + gap(e_, -10'000, -3750) + gap(d_, 11'000, 11'000);
    }
    i64 toLushCaves() const {
        return gapToAny(c_) + gap(h_, 7000, 10'000) + gapToAny(e_) + toCaveDepth();
    }
    i64 toDripstoneCaves() const {
        return gap(c_, 8000, 10'000) + gapToAny(h_) + gapToAny(e_) + toCaveDepth();
    }
    i64 toSulfurCaves() const {
        return gap(c_, -1900, 5500) + gapToAny(h_) + gap(e_, 4500, 10'000) + toCaveDepth();
    }

private:
    i64 toCaveDepth() const { return gap(d_, 2000, 9000); }

    i64 c_;
    i64 h_;
    i64 e_;
    i64 d_;
};

}  // namespace

Biome biomeOf(const ColumnClimate& column, i32 cellY, const Version& version) {
    const Distances distances(column, cellY);
    if (distances.toDeepDark() < distances.toSurface() && version.hasDeepDark())
        return Biome::deepDark;
    if (column.continentalness < kMushroomShore && distances.toSurface() < distances.toLushCaves())
        return Biome::mushroomFields;
    return Biome::other;
}

bool isSulfurCave(const ColumnClimate& column, i32 cellY) {
    const Distances distances(column, cellY);
    return distances.toSulfurCaves() + gap(column.weirdness, -11'000, -8500) <
           gapToAny(column.weirdness) + std::min({distances.toSurface(), distances.toLushCaves(),
                                                  distances.toDripstoneCaves()});
}

Surface surfaceOf(const ColumnClimate& column, const Climate& climate, i64 cellX, i64 cellZ) {
    if (column.continentalness < kMushroomShore) return Surface::mushroom;
    if (column.continentalness < -1900) return Surface::ocean;
    if (std::abs(column.weirdness) >= 500) return Surface::land;
    const bool isMountain = column.continentalness > 300 && column.erosion < -3750;
    const bool isSwamp =
        column.continentalness > -1100 && column.erosion > 5500 &&
        climate.valueAt(climate.placeOf(cellX, cellZ), Climate::temperature) > -4500;
    return isMountain || isSwamp ? Surface::land : Surface::river;
}

Surface surfaceAt(const Climate& climate, i64 blockX, i64 blockZ) {
    return surfaceOf(climate.columnAt(blockX >> 2, blockZ >> 2), climate, blockX >> 2, blockZ >> 2);
}

}  // namespace slime::world
