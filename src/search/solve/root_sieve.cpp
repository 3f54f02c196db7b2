#include "search/solve/root_sieve.h"

namespace slime {

namespace {

// Not a lambda: those are constexpr, and g++ would spend half a minute on trying to run it.
RootSieve makeSieve() {
    RootSieve sieve{};
    for (u32 word = 0; word < sieve.words.size(); ++word) {
        for (u32 bit = 0; bit < 32; ++bit) {
            sieve.words[word] |= u32{rootAllowsSlime(RootSieve::rootAt(word, bit))} << bit;
        }
    }
    return sieve;
}

}  // namespace

const RootSieve& rootSieve() {
    static const RootSieve sieve = makeSieve();
    return sieve;
}

}  // namespace slime
