// The bridge to the reference, which has types of its own.
#pragma once

#include "core/observations.h"
#include "core/pattern.h"
#include "math/slime_rule.h"
#include "reference.h"

namespace slime {

reference::Observation observationAt(const Pattern& pattern, SlimeRule rule, Position at);
reference::Observation observationOf(const Observations& seen, SlimeRule rule);
Pattern patternOf(const reference::Observation& offsets);

// Appends the worlds that the game can roll for the seed. Throws if the reference does not roll
// them too.
void appendRolledWorlds(u64 seed, std::vector<i64>& worlds);

// Asks the reference about each reported match.
class Rechecker {
public:
    Rechecker(const Pattern& pattern, SlimeRule rule) : pattern_(pattern), rule_(rule) {}

    bool accepts(u64 seed, Position at);
    // Throws if it does not.
    void require(u64 seed, Position at);

private:
    const Pattern& pattern_;
    SlimeRule rule_;
    Position at_{};
    reference::Observation observation_;
};

}  // namespace slime
