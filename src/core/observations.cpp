#include "core/observations.h"

#include <cmath>

#include "math/slime_rule.h"

namespace slime {
namespace {

// A binomial tail. Its terms go by their logarithms, since the first may be too small for a double.
double chanceOfFewWrong(u64 chunks, u32 errors, double chanceRight) {
    double logTerm = double(chunks) * std::log(chanceRight);
    double chance = 0;
    for (u64 wrong = 0; wrong <= std::min<u64>(errors, chunks); ++wrong) {
        chance += std::exp(logTerm);
        logTerm += std::log(double(chunks - wrong) / double(wrong + 1) * (1 / chanceRight - 1));
    }
    return chance;
}

}  // namespace

double chanceFits(const Observations& seen, u64 moreSlimeChunks) {
    return double(kSeedMask) *
           chanceOfFewWrong(seen.slime.chunks.size() + moreSlimeChunks, seen.slime.errors, 0.1) *
           chanceOfFewWrong(seen.notSlime.chunks.size(), seen.notSlime.errors, 0.9);
}

u64 slimeChunksLacking(const Observations& seen, double fits) {
    u64 more = 0;
    while (chanceFits(seen, more) > fits) ++more;
    return more;
}

}  // namespace slime
