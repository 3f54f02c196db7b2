// The formats that list seeds alone.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "io/write/output.h"
#include "io/write/result_style.h"

namespace slime {

// One JSON array, or else one a line.
inline void writeSeeds(std::span<const i64> seeds, Format format, Output& output) {
    if (format != Format::json) {
        for (const i64 seed : seeds) output.add(std::to_string(seed) + '\n');
        return output.flush();
    }
    output.add("[");
    for (size_t i = 0; i < seeds.size(); ++i)
        output.add((i == 0 ? "" : ",") + std::to_string(seeds[i]));
    output.write("]\n");
}

// In ascending order.
inline void writeDistinctSeeds(std::vector<i64> seeds, Format format, Output& output) {
    std::ranges::sort(seeds);
    seeds.erase(std::ranges::unique(seeds).begin(), seeds.end());
    writeSeeds(seeds, format, output);
}

}  // namespace slime
