#include "world/offset_spline.h"

#include <algorithm>

#include "world/noise.h"

namespace slime::world {
namespace {

// Continentalness, erosion and ridges.
enum Input : u8 { kC, kE, kR };

struct Knot {
    float location;
    float slope;
    float height;
    // Unless it is 0, that spline's value is the height.
    u8 child = 0;
};

struct Spline {
    Input input;
    u8 count;
    std::array<Knot, 11> knots;
};

// clang-format off
constexpr std::array<Spline, 29> kSplines = {{
    {kC, 10, {{{-1.1F, 0, 0.044F}, {-1.02F, 0, -0.2222F}, {-0.51F, 0, -0.2222F},
              {-0.44F, 0, -0.12F}, {-0.18F, 0, -0.12F}, {-0.16F, 0, 0, 1}, {-0.15F, 0, 0, 1},
              {-0.1F, 0, 0, 2}, {0.25F, 0, 0, 3}, {1.0F, 0, 0, 4}}}},
    {kE, 7, {{{-0.85F, 0, 0, 5}, {-0.7F, 0, 0, 6}, {-0.4F, 0, 0, 7}, {-0.35F, 0, 0, 8},
              {-0.1F, 0, 0, 9}, {0.2F, 0, 0, 10}, {0.7F, 0, 0, 11}}}},
    {kE, 7, {{{-0.85F, 0, 0, 5}, {-0.7F, 0, 0, 6}, {-0.4F, 0, 0, 7}, {-0.35F, 0, 0, 12},
              {-0.1F, 0, 0, 13}, {0.2F, 0, 0, 14}, {0.7F, 0, 0, 15}}}},
    {kE, 11, {{{-0.85F, 0, 0, 16}, {-0.7F, 0, 0, 17}, {-0.4F, 0, 0, 18}, {-0.35F, 0, 0, 19},
              {-0.1F, 0, 0, 20}, {0.2F, 0, 0, 14}, {0.4F, 0, 0, 14}, {0.45F, 0, 0, 21},
              {0.55F, 0, 0, 21}, {0.58F, 0, 0, 14}, {0.7F, 0, 0, 15}}}},
    {kE, 11, {{{-0.85F, 0, 0, 22}, {-0.7F, 0, 0, 23}, {-0.4F, 0, 0, 23}, {-0.35F, 0, 0, 24},
              {-0.1F, 0, 0, 25}, {0.2F, 0, 0, 26}, {0.4F, 0, 0, 26}, {0.45F, 0, 0, 27},
              {0.55F, 0, 0, 27}, {0.58F, 0, 0, 26}, {0.7F, 0, 0, 28}}}},
    {kR, 2, {{{-1.0F, 0.38940096F, -0.08880186F}, {1.0F, 0.38940096F, 0.69000006F}}}},
    {kR, 2, {{{-1.0F, 0.37788022F, -0.115760356F}, {1.0F, 0.37788022F, 0.6400001F}}}},
    {kR, 6, {{{-1.0F, 0, -0.2222F}, {-0.75F, 0, -0.2222F}, {-0.65F, 0, 0},
              {0.5954547F, 0, 2.9802322e-08F}, {0.6054547F, 0.2534563F, 2.9802322e-08F},
              {1.0F, 0.2534563F, 0.100000024F}}}},
    {kR, 5, {{{-1.0F, 0.5F, -0.3F}, {-0.4F, 0, 0.05F}, {0, 0, 0.05F}, {0.4F, 0, 0.05F},
              {1.0F, 0.007000001F, 0.060000002F}}}},
    {kR, 5, {{{-1.0F, 0.5F, -0.15F}, {-0.4F, 0, 0}, {0, 0, 0}, {0.4F, 0.1F, 0.05F},
              {1.0F, 0.007000001F, 0.060000002F}}}},
    {kR, 5, {{{-1.0F, 0.5F, -0.15F}, {-0.4F, 0, 0}, {0, 0, 0}, {0.4F, 0, 0}, {1.0F, 0, 0}}}},
    {kR, 5, {{{-1.0F, 0, -0.02F}, {-0.4F, 0, -0.03F}, {0, 0, -0.03F}, {0.4F, 0.06F, 0},
              {1.0F, 0, 0}}}},
    {kR, 5, {{{-1.0F, 0.5F, -0.25F}, {-0.4F, 0, 0.05F}, {0, 0, 0.05F}, {0.4F, 0, 0.05F},
              {1.0F, 0.007000001F, 0.060000002F}}}},
    {kR, 5, {{{-1.0F, 0.5F, -0.1F}, {-0.4F, 0.01F, 0.001F}, {0, 0.01F, 0.003F},
              {0.4F, 0.094000004F, 0.05F}, {1.0F, 0.007000001F, 0.060000002F}}}},
    {kR, 5, {{{-1.0F, 0.5F, -0.1F}, {-0.4F, 0, 0.01F}, {0, 0, 0.01F}, {0.4F, 0.04F, 0.03F},
              {1.0F, 0.049F, 0.1F}}}},
    {kR, 5, {{{-1.0F, 0, -0.02F}, {-0.4F, 0, -0.03F}, {0, 0, -0.03F}, {0.4F, 0.12F, 0.03F},
              {1.0F, 0.049F, 0.1F}}}},
    {kR, 3, {{{-1.0F, 0, 0.20235021F}, {0, 0.5138249F, 0.71617514F}, {1.0F, 0.5138249F, 1.23F}}}},
    {kR, 3, {{{-1.0F, 0, 0.2F}, {0, 0.43317974F, 0.44682026F}, {1.0F, 0.43317974F, 0.88F}}}},
    {kR, 3, {{{-1.0F, 0, 0.2F}, {0, 0.3917051F, 0.30829495F}, {1.0F, 0.3917051F, 0.70000005F}}}},
    {kR, 5, {{{-1.0F, 0.5F, -0.25F}, {-0.4F, 0, 0.35F}, {0, 0, 0.35F}, {0.4F, 0, 0.35F},
              {1.0F, 0.049000014F, 0.42000002F}}}},
    {kR, 5, {{{-1.0F, 0.5F, -0.1F}, {-0.4F, 0.07F, 0.0069999998F}, {0, 0.07F, 0.021F},
              {0.4F, 0.658F, 0.35F}, {1.0F, 0.049000014F, 0.42000002F}}}},
    {kR, 3, {{{-1.0F, 0, -0.1F}, {-0.4F, 0, 0, 14}, {0, 0, 0.17F}}}},
    {kR, 3, {{{-1.0F, 0, 0.34792626F}, {0, 0.5760369F, 0.9239631F}, {1.0F, 0.5760369F, 1.5F}}}},
    {kR, 3, {{{-1.0F, 0, 0.2F}, {0, 0.4608295F, 0.5391705F}, {1.0F, 0.4608295F, 1.0F}}}},
    {kR, 5, {{{-1.0F, 0.5F, -0.2F}, {-0.4F, 0, 0.5F}, {0, 0, 0.5F}, {0.4F, 0, 0.5F},
              {1.0F, 0.070000015F, 0.6F}}}},
    {kR, 5, {{{-1.0F, 0.5F, -0.05F}, {-0.4F, 0.099999994F, 0.01F}, {0, 0.099999994F, 0.03F},
              {0.4F, 0.94F, 0.5F}, {1.0F, 0.070000015F, 0.6F}}}},
    {kR, 5, {{{-1.0F, 0.5F, -0.05F}, {-0.4F, 0, 0.01F}, {0, 0, 0.01F}, {0.4F, 0.04F, 0.03F},
              {1.0F, 0.049F, 0.1F}}}},
    {kR, 3, {{{-1.0F, 0, -0.05F}, {-0.4F, 0, 0, 26}, {0, 0, 0.17F}}}},
    {kR, 5, {{{-1.0F, 0.015F, -0.02F}, {-0.4F, 0, 0.01F}, {0, 0, 0.01F}, {0.4F, 0.04F, 0.03F},
              {1.0F, 0.049F, 0.1F}}}},
}};
// clang-format on

// NOLINTBEGIN(misc-no-recursion): splines nest four deep.
float valueOf(const Spline& spline, const std::array<float, 3>& inputs) {
    const auto heightOf = [&](const Knot& knot) {
        return knot.child == 0 ? knot.height : valueOf(kSplines[knot.child], inputs);
    };
    const float x = inputs[spline.input];
    const auto knots = std::span(spline.knots).first(spline.count);
    const auto after = std::ranges::upper_bound(knots, x, {}, &Knot::location);
    if (after == knots.begin() || after == knots.end()) {
        const Knot& end = after == knots.begin() ? knots.front() : knots.back();
        return heightOf(end) + end.slope * (x - end.location);
    }
    const Knot& before = *(after - 1);
    const float span = after->location - before.location;
    const float share = (x - before.location) / span;
    const float from = heightOf(before);
    const float to = heightOf(*after);
    const float rise = to - from;
    const float bend = mix(share, before.slope * span - rise, -after->slope * span + rise);
    return mix(share, from, to) + (share * (1 - share)) * bend;
}
// NOLINTEND(misc-no-recursion)

}  // namespace

float terrainOffset(float continentalness, float erosion, float ridges) {
    return valueOf(kSplines[0], {continentalness, erosion, ridges});
}

}  // namespace slime::world
