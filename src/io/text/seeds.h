// World seeds as the game reads them: a signed 64-bit number, or else text.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "math/slime_rule.h"

namespace slime {

// What a result has in place of a seed in Bedrock edition.
constexpr std::string_view kBedrockSeed = "bedrock";

struct Seed {
    i64 number;
    // If the number is the hash of some text.
    std::optional<std::string> text = {};

    // For a text seed: which number it stands for.
    std::string explained() const;
};

// Exactly as a server or a long enough seed box would. Throws BadText for a blank, which has no
// fixed seed.
Seed typedSeed(std::string_view typed);

// Where the seed box of today, or of an old version, would make another world of the same text.
std::vector<std::string> otherReadingsOf(std::string_view typed);

// " under slime seed N", or nothing for the usual one.
std::string remarkOn(SlimeRule rule);

// Any text would do for the game, so a missing or mistyped number could pass for a seed.
bool isLikelyDamage(std::string_view text);

// A value in a file. There, what looks like a missing or damaged number is BadText.
Seed parseSeed(std::string_view field);

}  // namespace slime
