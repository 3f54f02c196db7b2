// Files of observed chunks: SeedInfo JSON, pruby's chunk list, or any position file.
#pragma once

#include "core/observations.h"
#include "io/read/position_reader.h"

namespace slime {

struct ObservationFile {
    // As listed, so a chunk may come twice.
    Observations seen;
    // The file says that the world was not rolled at random.
    bool seedWasTyped = false;
    std::vector<std::string> notes;
};

// "-" is standard input. Throws as readPositions does.
ObservationFile readObservations(const std::string& path, const ReadOptions& options);

}  // namespace slime
