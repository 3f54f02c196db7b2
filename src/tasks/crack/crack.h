// Every seed that fits observed chunks. Each subset of a cover is solved as a pattern at 0,0, and
// its seeds are tested against all the chunks. The solver loses no seed to a redraw, so nor does
// this.
#pragma once

#include <optional>

#include "core/observations.h"
#include "core/stop.h"
#include "run/observer.h"
#include "search/device.h"
#include "tasks/crack/cover.h"

namespace slime {

struct CrackPlan {
    Cover cover;
    double coreSeconds;
};

// The quickest, as if there were so many more slime chunks. Nothing if all of them may be wrong.
std::optional<CrackPlan> planCrack(const Observations& seen, u64 moreSlimeChunks = 0);

constexpr u64 kMaxCrackedSeeds = 10'000'000;

struct CrackQuery {
    // The chunks must be distinct.
    const Observations& seen;
    Cover cover;
    Pipeline pipeline = kTunedPipeline;
    SlimeRule rule = SlimeRule();
};

struct Cracked {
    std::vector<u64> seeds;
    bool isComplete;
};

// The seeds ascend. Ends early once `stop` is set, or past kMaxCrackedSeeds.
Cracked crack(Device& device, const CrackQuery& query, Observer& observer, Stop& stop);

// Their low 48 bits, each once and in their order.
std::vector<u64> distinct48BitSeeds(std::span<const u64> candidates);

// Those that fit, as they were given and in that order.
Cracked fitsAmong(std::span<const u64> candidates, const Observations& seen, SlimeRule rule,
                  const Stop& stop);

}  // namespace slime
