// Every slime seed with which a known world has the observed chunks.
#pragma once

#include "tasks/crack/crack.h"

namespace slime {

// Each is extended by its sign, and they ascend as signed numbers. Ends early once `stop` is set,
// or past kMaxCrackedSeeds.
Cracked slimeSeedsOf(u64 world, const Observations& seen, u32 threads, Observer& observer,
                     const Stop& stop);

}  // namespace slime
