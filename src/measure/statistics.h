// The middle and the spread of repeated timings.
#pragma once

#include <vector>

namespace slime {

struct Spread {
    double median;
    // Half the distance between the quartiles. One slow run among five does not move it.
    double halfRange;
};

// Needs at least one sample.
Spread spreadOf(std::vector<double> samples);

}  // namespace slime
