// The bridge to the reference, which has types of its own.
#pragma once

#include "core/observations.h"
#include "core/pattern.h"
#include "math/slime_rule.h"
#include "reference.h"

namespace slime {

inline reference::Rule referenceRule(SlimeRule rule) {
    return {rule.slimeSeed(), rule.isBedrock()};
}

// These two are for Java edition.
reference::Observation observationAt(const Pattern& pattern, SlimeRule rule, Position at);
reference::Observation observationOf(const Observations& seen, SlimeRule rule);
Pattern patternOf(const reference::Observation& offsets);

bool referenceShows(const Pattern& pattern, SlimeRule rule, u64 seed, Position at);
// Throws unless it does.
void requireMatch(const Pattern& pattern, SlimeRule rule, u64 seed, Position at);

// Appends the worlds that the game can roll for the seed. Throws if the reference does not roll
// them too.
void appendRolledWorlds(u64 seed, std::vector<i64>& worlds);

}  // namespace slime
