#include "world/climate.h"

#include <cmath>

#include "world/offset_spline.h"

namespace slime::world {
namespace {

i64 quantized(double value) { return i64(float(value) * 10'000.0F); }

struct Shapes {
    explicit Shapes(bool isLarge) : suffix(isLarge ? "_large" : ""), lowered(isLarge ? 2 : 0) {}

    std::string suffix;
    i32 lowered;
    NoiseShape shift{"minecraft:offset", -3, {1, 1, 1, 0}, 5.0 / 4};
    NoiseShape temperature{
        "minecraft:temperature" + suffix, -10 - lowered, {1.5, 0, 1, 0, 0, 0}, 5.0 / 4};
    NoiseShape humidity{
        "minecraft:vegetation" + suffix, -8 - lowered, {1, 1, 0, 0, 0, 0}, 10.0 / 9};
    NoiseShape continentalness{
        "minecraft:continentalness" + suffix, -9 - lowered, {1, 1, 2, 2, 2, 1, 1, 1, 1}, 3.0 / 2};
    NoiseShape erosion{"minecraft:erosion" + suffix, -9 - lowered, {1, 1, 0, 1, 1}, 25.0 / 18};
    NoiseShape weirdness{"minecraft:ridge", -7, {1, 2, 1, 0, 0, 0}, 5.0 / 4};
};

const Shapes& shapesOf(bool isLarge) {
    static const std::array kBoth = {Shapes(false), Shapes(true)};
    return kBoth.at(size_t{isLarge});
}

}  // namespace

i64 ColumnClimate::depthAt(i32 cellY) const {
    constexpr double kSeaLevelOffset = 0.5037500262260437;
    return quantized((1 - cellY / 32.0) + (offset - kSeaLevelOffset));
}

Climate::Climate(u64 seed, WorldType type)
    : Climate(Key::ofWorld(seed), type == WorldType::largeBiomes) {}

Climate::Climate(Key world, bool isLarge)
    : shift_(world, shapesOf(isLarge).shift),
      noises_{Noise(world, shapesOf(isLarge).temperature), Noise(world, shapesOf(isLarge).humidity),
              Noise(world, shapesOf(isLarge).continentalness),
              Noise(world, shapesOf(isLarge).erosion), Noise(world, shapesOf(isLarge).weirdness)} {}

Climate::Place Climate::placeOf(i64 cellX, i64 cellZ) const {
    const auto x = double(cellX);
    const auto z = double(cellZ);
    return {x + 4 * shift_.at(x, 0, z), z + 4 * shift_.at(z, x, 0)};
}

i64 Climate::valueAt(Place place, Value value) const {
    return quantized(noises_.at(value).at(place.x, 0, place.z));
}

ColumnClimate Climate::columnAt(i64 cellX, i64 cellZ) const {
    const Place place = placeOf(cellX, cellZ);
    const double c = noises_[continentalness].at(place.x, 0, place.z);
    const double e = noises_[erosion].at(place.x, 0, place.z);
    const double w = noises_[weirdness].at(place.x, 0, place.z);
    const double ridges = -3 * (std::abs(std::abs(w) - 2.0 / 3) - 1.0 / 3);
    return {valueAt(place, humidity), quantized(c), quantized(e), quantized(w),
            terrainOffset(float(c), float(e), float(ridges))};
}

}  // namespace slime::world
