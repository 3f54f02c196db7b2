// What `crack` tells a player to do: when it will not start, and after it has run.
#pragma once

#include "tasks/crack/crack.h"
#include "tasks/crack/crack_case.h"

namespace slime {

// Such as "30 slime chunks (up to 2 wrong)".
std::string describe(const Observations& seen);

// Both throw, and say how many more chunks it takes: if those there are leave too many seeds to
// list, and if the search would take too long.
void refuseIfTooManyFit(const CrackCase& asked);
CrackPlan choosePlan(const Observations& seen);

// Of those that are searched, and with the errors that are allowed now.
double seedsByChance(const CrackCase& asked);

// Throws, and names the likely causes, if a seed that fits would no longer mean anything.
void refuseIfChanceFits(const CrackCase& asked);

// After a complete search that so many seeds fit, of which so many were left to list.
void noteNextSteps(const CrackCase& asked, size_t fits, size_t listed, Observer& observer);

}  // namespace slime
