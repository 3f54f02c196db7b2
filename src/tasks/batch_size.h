// How much work one device takes at a time, learnt from the batches that it has done.
#pragma once

#include <algorithm>

namespace slime {

// Long enough to hide the cost of a launch, and short enough to stop soon.
constexpr double kBatchSeconds = 0.25;

struct BatchSize {
    // In any measure.
    double work;

    // A batch that was cut short says little about the rate.
    void learn(double done, double seconds) {
        if (done > work / 8 || seconds > kBatchSeconds)
            work = std::min(4 * work, done * kBatchSeconds / seconds);
    }
};

}  // namespace slime
