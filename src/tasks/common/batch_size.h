// How much work one device takes at a time, learnt from the batches that it has done.
#pragma once

#include <algorithm>

#include "search/device.h"

namespace slime {

// Long enough to hide the cost of a launch, and short enough to stop soon. On a GPU most of a batch
// is one launch, which must stay under a quarter of a second even when the work is uneven.
inline double batchSecondsOn(const DeviceInfo& device) { return device.isGpu() ? 0.1 : 0.25; }

struct BatchSize {
    BatchSize(const DeviceInfo& device, double firstWorkPerCore)
        : work(firstWorkPerCore * device.worthInCores), wantedSeconds(batchSecondsOn(device)) {}

    // A batch that was cut short says little about the rate.
    void learn(double done, double seconds) {
        if (done > work / 8 || seconds > wantedSeconds)
            work = std::min(4 * work, done * wantedSeconds / seconds);
    }

    // In any measure.
    double work;
    double wantedSeconds;
};

}  // namespace slime
