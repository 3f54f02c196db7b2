// How long a query will take, from timing a seeded sample of its pieces.
#pragma once

#include "tasks/solve/estimate.h"
#include "tasks/solve/solve_query.h"

namespace slime {

// For this device alone, and with the query's limit in mind. Takes about half a second.
double forecastSeconds(Backend& backend, const SolveQuery& query, const Estimate& estimate);

// Whether the query could take long enough to be worth a forecast.
bool mayTakeLong(const DeviceInfo& device, const SolveQuery& query, const Estimate& estimate);

}  // namespace slime
