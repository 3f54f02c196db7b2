// The reference catches a seed that a failing device invents. Only a known case shows one that it
// loses.
#pragma once

#include "tasks/solve/solve_query.h"

namespace slime {

// With the query's kernels, and leaves the back end prepared for the query. Throws on a wrong
// answer.
void solveKnownCase(Backend& backend, const SolveQuery& query);

}  // namespace slime
