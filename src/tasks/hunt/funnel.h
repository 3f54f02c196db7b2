// From the sites of a lot to the few roots that are worth a full search. It is a heuristic.
#pragma once

#include "platform/stop.h"
#include "search/best_seeds/engines.h"

namespace slime {

// The most promising first.
std::vector<RootJob> promisingRoots(RootRater& rater, std::vector<Position> sites,
                                    const Stop& stop);

}  // namespace slime
