// What a scan kernel must find, by the reference.
#pragma once

#include "tasks/scan/known_scans.h"

namespace slime {

struct ScanCase {
    std::string name;
    Pattern pattern;
    SlimeRule rule;
    std::vector<u64> seeds;
    ScanArea area;

    // Two worlds, over an area with copies in which the first is known to match at the position.
    static ScanCase around(std::string name, Pattern pattern, SlimeRule rule, u64 seed,
                           Position at) {
        return {std::move(name), std::move(pattern), rule, {seed, ~seed}, areaAround(at, 24, 8)};
    }
};

// Patterns that match in many places, so that a kernel which loses a few is caught.
std::vector<ScanCase> denseScanCases(SlimeRule rule = SlimeRule());

// In ascending order.
void forEachSpot(u32 worlds, const ScanArea& area, const std::function<void(Spot)>& visit);

// Asks about every position of the area. They ascend.
std::vector<Spot> referenceSpots(const Pattern& pattern, SlimeRule rule, std::span<const u64> seeds,
                                 const ScanArea& area);

}  // namespace slime
