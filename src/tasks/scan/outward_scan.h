// The nearest matches in known worlds. It scans ever larger boxes around the center. A world is
// done once it has enough matches inside the circle that a box holds, since all the rest is further
// away.
#pragma once

#include "tasks/scan/strip_scanner.h"

namespace slime {

struct NearestInWorld {
    // Nearest first. Unless the world is done, only those that nothing can come before.
    std::vector<ScanMatch> matches;
    bool isDone = false;
};

// The modelled time of one core for a typical world.
double outwardSeconds(const ScanQuery& query);

// `onBatch` hears the modelled time of each batch.
std::vector<NearestInWorld> scanOutward(StripScanner& scanner, const ScanQuery& query,
                                        std::span<const u64> seeds, const Stop& stop,
                                        const std::function<void(double seconds)>& onBatch);

}  // namespace slime
