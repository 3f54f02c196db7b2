// From a stored run to the result that `solve` would have printed.
#pragma once

#include <atomic>

#include "io/journal/run_directory.h"
#include "tasks/solve/solve_printer.h"

namespace slime {

// The rows of the units that are done. Returns false if `stop` cut them short.
bool writeResult(const StoredRun& stored, ResultWriter& writer, const std::atomic<bool>& stop);

// Such as "Missing 3 of 40 units: 7 (positions 57 to 64); 12 to 13 (positions 97 to 112).".
std::string describeGaps(const StoredRun& stored);

}  // namespace slime
