// The bridge to the reference, which has types of its own.
#pragma once

#include "core/observations.h"
#include "core/pattern.h"
#include "reference.h"
#include "search/solve/job.h"

namespace slime {

reference::Observation observationAt(const Pattern& pattern, Position at);
reference::Observation observationOf(const Observations& seen);
Pattern patternOf(const reference::Observation& offsets);

// Appends the worlds that the game can roll for the seed. Throws if the reference does not roll
// them too.
void appendRolledWorlds(u64 seed, std::vector<i64>& worlds);

// Asks the reference about each reported match.
class Rechecker {
public:
    explicit Rechecker(const Pattern& pattern) : pattern_(pattern) {}

    bool accepts(u64 seed, Position at);
    // Throws if it does not.
    void require(u64 seed, Position at);

private:
    const Pattern& pattern_;
    Position at_{};
    reference::Observation observation_;
};

}  // namespace slime
