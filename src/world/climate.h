// The climate from which the game picks its biomes, since 1.18. It is that of a *cell*, which is
// 4 x 4 x 4 blocks, and each of its values is a whole number, mostly within 10,000 of 0.
#pragma once

#include "world/generator.h"
#include "world/noise.h"

namespace slime::world {

// The square of how far the value lies outside the range.
constexpr i64 gap(i64 value, i64 lowest, i64 highest) {
    const i64 outside = value - std::clamp(value, lowest, highest);
    return outside * outside;
}

// For a biome that takes any usual value.
constexpr i64 gapToAny(i64 value) { return gap(value, -10'000, 10'000); }

// What the cells above one another share, as far as biomes below the ground need it.
struct ColumnClimate {
    i64 depthAt(i32 cellY) const;
    // The y at which the depth is 0.
    u8 roughHeight() const { return u8(std::clamp(63.5F + 128 * offset, 0.0F, 255.0F)); }

    i64 humidity;
    i64 continentalness;
    i64 erosion;
    i64 weirdness;
    // How high the terrain lies.
    float offset;
};

class Climate {
public:
    enum Value : u8 { temperature, humidity, continentalness, erosion, weirdness };

    // Where the noises are read for a column of cells.
    struct Place {
        double x;
        double z;
    };

    Climate(u64 seed, WorldType type);

    Place placeOf(i64 cellX, i64 cellZ) const;
    i64 valueAt(Place place, Value value) const;
    ColumnClimate columnAt(i64 cellX, i64 cellZ) const;

private:
    Climate(Key world, bool isLarge);

    Noise shift_;
    // In the order of Value.
    std::array<Noise, 5> noises_;
};

}  // namespace slime::world
