#include "world/noise.h"

#include <cmath>
#include <numeric>
#include <string>

namespace slime::world {
namespace {

struct Gradient {
    double x;
    double y;
    double z;
};

// clang-format off
constexpr std::array<Gradient, 16> kGradients = {{
    {1, 1, 0}, {-1, 1, 0}, {1, -1, 0}, {-1, -1, 0},
    {1, 0, 1}, {-1, 0, 1}, {1, 0, -1}, {-1, 0, -1},
    {0, 1, 1}, {0, -1, 1}, {0, 1, -1}, {0, -1, -1},
    {1, 1, 0}, {0, -1, 1}, {-1, 1, 0}, {0, -1, -1},
}};
// clang-format on

// For the north and the south side of a lattice cube, or for the two halves of a noise.
using Pair = double __attribute__((vector_size(16)));

struct GradientPair {
    Pair x;
    Pair y;
    Pair z;
};

// By 16 times the north corner's number, plus the south one's.
constexpr std::array<GradientPair, 256> kGradientPairs = [] {
    std::array<GradientPair, 256> pairs{};
    for (size_t i = 0; i < pairs.size(); ++i) {
        const auto [north, south] = std::pair(kGradients[i / 16], kGradients[i % 16]);
        pairs[i] = {Pair{north.x, south.x}, Pair{north.y, south.y}, Pair{north.z, south.z}};
    }
    return pairs;
}();

constexpr size_t kMostLayers = 9;

// One coordinate in both halves: its lattice point, how far beyond that it lies, and that smoothed.
struct Split {
    static Split of(Pair coordinate) {
        // Adding this rounds to a whole number, which then stands in the lowest bits.
        constexpr double kRounder = 0x1.8p52;
        const Pair nearest = (coordinate + kRounder) - kRounder;
        const Pair whole = nearest - (nearest > coordinate ? Pair{1, 1} : Pair{});
        const Pair rest = coordinate - whole;
        return {std::bit_cast<std::array<u64, 2>>(whole + kRounder), rest,
                rest * rest * rest * (rest * (rest * 6 - 15) + 10)};
    }

    std::array<u64, 2> point;
    Pair rest;
    Pair fade;
};

// Along x, y and z.
using Splits = std::array<Split, 3>;

// The gradients at both ends of the four edges that run from north to south, by x and then y.
using Cube = std::array<const GradientPair*, 4>;

Cube cubeAround(const Octave& octave, const Splits& at, size_t half) {
    Cube cube{};
    for (u32 edge = 0; edge < cube.size(); ++edge) {
        const u8 plane = octave.table[u8(at[0].point[half] + edge / 2)];
        const u8 line = octave.table[u8(plane + at[1].point[half] + edge % 2)];
        cube[edge] = &kGradientPairs[octave.cornerPairs[u8(line + at[2].point[half])]];
    }
    return cube;
}

// The values on its north and its south side.
Pair sidesOf(const Cube& cube, const Splits& at, size_t half) {
    const Pair z = {at[2].rest[half], at[2].rest[half] - 1};
    const auto ends = [&](u32 east, u32 up) {
        const GradientPair& gradient = *cube[2 * east + up];
        return gradient.x * (at[0].rest[half] - east) + gradient.y * (at[1].rest[half] - up) +
               gradient.z * z;
    };
    const auto level = [&](u32 up) { return mix(at[0].fade[half], ends(0, up), ends(1, up)); };
    return mix(at[1].fade[half], level(0), level(1));
}

}  // namespace

Octave::Octave(Xoroshiro random)
    : offsets{256 * random.real(), 256 * random.real(), 256 * random.real()} {
    std::iota(table.begin(), table.end(), u8{0});
    for (u32 i = 0; i < 256; ++i) std::swap(table[i], table[i + random.below(256 - i)]);
    for (u32 i = 0; i < 255; ++i) cornerPairs[i] = u8(table[i] << 4 | table[i + 1] % 16);
    cornerPairs.back() = u8(table.back() << 4 | table.front() % 16);
}

NoiseShape::NoiseShape(std::string_view noiseName, i32 firstOctave,
                       std::initializer_list<double> weights, double noiseScale)
    : name(Key::ofName(noiseName)), scale(noiseScale) {
    const auto count = i32(weights.size());
    for (i32 i = 0; const double weight : weights) {
        if (weight != 0)
            layers.push_back({Key::ofName("octave_" + std::to_string(firstOctave + i)),
                              std::ldexp(1, firstOctave + i),
                              std::ldexp(weight, count - 1 - i) / (std::ldexp(1, count) - 1)});
        ++i;
    }
}

Noise::Noise(Key world, const NoiseShape& shape) : shape_(&shape) {
    Xoroshiro random(world ^ shape.name);
    const std::array halves = {random.key(), random.key()};
    octaves_.reserve(2 * shape.layers.size());
    for (const NoiseShape::Layer& layer : shape.layers)
        for (const Key half : halves) octaves_.emplace_back(Xoroshiro(half ^ layer.name));
}

// An octave is a long chain of steps that wait for one another, so all take each step together.
double Noise::at(double x, double y, double z) const {
    constexpr Pair kShrink = {1, 337.0 / 331};
    const std::array<Pair, 3> point = {x * kShrink, y * kShrink, z * kShrink};
    const std::span layers(shape_->layers);
    std::array<Splits, kMostLayers> splits;
    for (size_t i = 0; i < layers.size(); ++i) {
        for (size_t axis = 0; axis < point.size(); ++axis) {
            const Pair offsets = {octaves_[2 * i].offsets[axis], octaves_[2 * i + 1].offsets[axis]};
            splits[i][axis] = Split::of(point[axis] * layers[i].frequency + offsets);
        }
    }
    std::array<Cube, 2 * kMostLayers> cubes;
    for (size_t i = 0; i < octaves_.size(); ++i)
        cubes[i] = cubeAround(octaves_[i], splits[i / 2], i % 2);
    std::array<Pair, 2 * kMostLayers> sides;
    for (size_t i = 0; i < octaves_.size(); ++i) sides[i] = sidesOf(cubes[i], splits[i / 2], i % 2);
    Pair halves{};
    for (size_t i = 0; i < layers.size(); ++i) {
        const Pair north = {sides[2 * i][0], sides[2 * i + 1][0]};
        const Pair south = {sides[2 * i][1], sides[2 * i + 1][1]};
        halves += layers[i].amplitude * mix(splits[i][2].fade, north, south);
    }
    return (halves[0] + halves[1]) * shape_->scale;
}

}  // namespace slime::world
