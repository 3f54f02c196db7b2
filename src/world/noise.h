// The game's smooth noise. Its results must have the game's bits, so no formula here may be
// regrouped, and this folder is compiled without fused multiply-add.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "world/random.h"

namespace slime::world {

template <class Share, class Real>
constexpr Real mix(Share share, Real from, Real to) {
    return from + share * (to - from);
}

// The random tables of one Perlin noise.
struct Octave {
    explicit Octave(Xoroshiro random);

    std::array<double, 3> offsets;
    std::array<u8, 256> table;
    // The low four bits of each entry and of the next, which pick two corners' gradients.
    std::array<u8, 256> cornerPairs;
};

// What one noise has in common in every world.
struct NoiseShape {
    struct Layer {
        Key name;
        double frequency;
        double amplitude;
    };

    // The first octave has the frequency 2^firstOctave, and each further one twice the last.
    // There may be nine.
    NoiseShape(std::string_view noiseName, i32 firstOctave, std::initializer_list<double> weights,
               double noiseScale);

    Key name;
    std::vector<Layer> layers;
    double scale;
};

// Two *halves*, each a sum of octaves, of which the second is slightly shrunk.
class Noise {
public:
    // The shape must outlive it.
    Noise(Key world, const NoiseShape& shape);

    double at(double x, double y, double z) const;

private:
    const NoiseShape* shape_;
    // For each layer, that of each half.
    std::vector<Octave> octaves_;
};

}  // namespace slime::world
