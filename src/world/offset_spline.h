// How high the game lays the terrain for a climate.
#pragma once

namespace slime::world {

float terrainOffset(float continentalness, float erosion, float ridges);

}  // namespace slime::world
