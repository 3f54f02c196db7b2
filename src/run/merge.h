// From run directories to the result that a run without one would have printed.
#pragma once

#include "io/journal/run_directory.h"
#include "platform/stop.h"
#include "run/destination.h"

namespace slime {

struct Printed {
    // No unit is missing, and it was not stopped.
    bool isComplete;
    // Such as "24 matches in seeds.csv".
    std::string found;
};

// The rows of the units that are done.
Printed printStored(const StoredRun& stored, const Plan& plan, Destination& destination,
                    const Stop& stop);

// Such as "Missing 3 of 40 units: 7 (positions 57 to 64); 12 to 13 (positions 97 to 112).".
std::string describeGaps(const StoredRun& stored, const Plan& plan);

}  // namespace slime
