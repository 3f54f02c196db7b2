// How a manifest names a rule.
#pragma once

#include "io/journal/manifest.h"
#include "math/slime_rule.h"

namespace slime {

// The game's own in Java edition needs no field.
inline void addRuleTo(Manifest& manifest, SlimeRule rule) {
    if (rule.isBedrock())
        manifest.add("edition", std::string("bedrock"));
    else if (rule != SlimeRule())
        manifest.add("slime_seed", rule.slimeSeed());
}

inline SlimeRule ruleIn(const Manifest& manifest) {
    if (manifest.has("edition")) return SlimeRule::bedrock();
    return SlimeRule(i32(manifest.getOr<i64>("slime_seed", kUsualSlimeSeed)));
}

}  // namespace slime
