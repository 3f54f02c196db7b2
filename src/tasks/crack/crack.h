// Every seed that fits observed chunks. Each subset of a cover is solved as a pattern at 0,0, and
// its seeds are tested against all the chunks. The solver loses no seed to a redraw, so nor does
// this.
#pragma once

#include <atomic>
#include <optional>

#include "core/observations.h"
#include "search/solve/seed_solver.h"
#include "tasks/crack/cover.h"

namespace slime {

struct CrackPlan {
    Cover cover;
    double coreSeconds;
};

// The quickest, as if there were so many more slime chunks. Nothing if all of them may be wrong.
std::optional<CrackPlan> planCrack(const Observations& seen, u64 moreSlimeChunks = 0);

constexpr u64 kMaxCrackedSeeds = 10'000'000;

struct Cracked {
    // Ascending.
    std::vector<u64> seeds;
    bool isComplete;
};

// The chunks must be distinct. Ends early once `stop` is set, or past kMaxCrackedSeeds.
Cracked crack(Backend& backend, const Observations& seen, const Cover& cover,
              const Pipeline& pipeline, const std::atomic<bool>& stop);

}  // namespace slime
