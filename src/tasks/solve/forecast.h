// How long a query will take on one device, with its limit in mind.
#pragma once

#include "tasks/solve/estimate.h"

namespace slime {

double modelledSeconds(const DeviceInfo& device, const SolveQuery& query, const Estimate& estimate);

// From timing a seeded sample of its batches, for about half a second.
double sampledSeconds(Device& device, const SolveQuery& query, const Estimate& estimate);

}  // namespace slime
