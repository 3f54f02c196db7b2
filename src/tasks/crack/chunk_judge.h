// Tells whether a world of Java edition fits what a player saw.
#pragma once

#include "core/observations.h"
#include "math/redraw.h"

namespace slime {

class ChunkJudge {
public:
    explicit ChunkJudge(const Observations& seen) : slime_(seen.slime), notSlime_(seen.notSlime) {}

    bool allows(u64 seed, SlimeRule rule) const {
        return slime_.holds([&](u64 term) { return rule.isSlime(seed + term); }) &&
               notSlime_.holds([&](u64 term) { return !rule.isSlime(seed + term); });
    }

    // True if it may allow this slime seed, or another with the same low 18 bits. Those decide
    // whether a first draw is even, and whether a redraw can make a chunk slime.
    bool mayAllowRootOf(u64 seed, SlimeRule rule) const {
        return slime_.holds([&](u64 term) {
            return rule.isEven(seed + term) || gainingRedraws(rule, seed + term) != 0;
        });
    }

private:
    class Chunks {
    public:
        explicit Chunks(const ObservedChunks& observed) : errors_(observed.errors) {
            for (const auto [x, z] : observed.chunks) terms_.push_back(termX(x) + termZ(z));
        }

        template <class IsRight>
        bool holds(IsRight isRight) const {
            u32 wrong = 0;
            return std::ranges::all_of(
                terms_, [&](u64 term) { return (wrong += u32{!isRight(term)}) <= errors_; });
        }

    private:
        std::vector<u64> terms_;
        u32 errors_;
    };

    Chunks slime_;
    Chunks notSlime_;
};

}  // namespace slime
