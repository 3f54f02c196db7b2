// The tuned way to roots: AND shifted copies of the set of roots that a slime chunk can have.
//
// That set holds the roots with an even first draw, and those of the inputs that gain by the
// redraw. What passes is a *relaxed root*. It is a true root if every first draw is even.
#pragma once

#include <array>

#include "core/remembered.h"
#include "math/redraw.h"
#include "search/solve/placement.h"

namespace slime {

HOST_DEVICE constexpr bool rootAllowsSlime(SlimeRule rule, u64 input) {
    return rule.isEven(input) || gainingRedraws(rule, input) != 0;
}

// Bit b of word w stands for the root w + 8192 b. A shifted copy then costs one load and one
// rotation a word, whatever the shift.
struct alignas(64) RootSieve {
    static constexpr u32 kWords = kRootCount / 32;
    // The words go on past the end, so that a run of this many needs no wrapping.
    static constexpr u32 kLongestRun = 2048;

    std::array<u32, kWords + kLongestRun> words;

    // The run from indexOf(root), each word rotated right by rotationOf(root), tells which of
    // root + i + 8192 b are allowed.
    HOST_DEVICE static constexpr u32 indexOf(u32 root) { return root % kWords; }
    HOST_DEVICE static constexpr u32 rotationOf(u32 root) { return root / kWords % 32; }
    HOST_DEVICE static constexpr u32 rootAt(u32 word, u32 bit) { return word + bit * kWords; }

    // Of any set with this layout.
    HOST_DEVICE static constexpr u32 wordIn(const u32* set, u32 root) {
        return rotateRight(set[indexOf(root)], rotationOf(root));
    }
    HOST_DEVICE constexpr u32 wordFrom(u32 root) const { return wordIn(words.data(), root); }
    constexpr bool allows(u32 root) const { return (wordFrom(root) & 1) != 0; }
};

inline const RootSieve& rootSieve(SlimeRule rule) {
    return remembered(rule.scramble, [&] {
        RootSieve sieve{};
        for (u32 word = 0; word < sieve.words.size(); ++word)
            for (u32 bit = 0; bit < 32; ++bit)
                sieve.words[word] |= u32{rootAllowsSlime(rule, RootSieve::rootAt(word, bit))}
                                     << bit;
        return sieve;
    });
}

// How far a filter cell's root lies from cell 0's. Past the last one it repeats cell 0, so that
// loops can take the cells in fours.
HOST_DEVICE inline u32 sieveShift(const Placement& placed, u32 cell) {
    return cell < placed.pattern.filterCount() ? rootOf(placed.term(cell) - placed.term(0)) : 0;
}

constexpr u32 kNoOddCell = kMaxCells;
constexpr u32 kImpossibleRoot = kMaxCells + 1;

// The first slime cell with an odd first draw; kNoOddCell for a true root; kImpossibleRoot where a
// cell rules the root out. The first `sieved` cells are known to allow it.
HOST_DEVICE inline u32 firstOddCell(const Placement& placed, u32 root, u32 sieved) {
    const u64 seed = seedWith(placed, root, 0);
    const u32 slimeCount = placed.pattern.slimeCount;
    u32 odd = 0;
    while (odd < slimeCount && placed.pattern.rule.isEven(seed + placed.term(odd))) ++odd;
    if (odd == slimeCount) return kNoOddCell;
    for (u32 cell = std::max(odd, sieved); cell < slimeCount; ++cell)
        if (!rootAllowsSlime(placed.pattern.rule, seed + placed.term(cell))) return kImpossibleRoot;
    return odd;
}

}  // namespace slime
