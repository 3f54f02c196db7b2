#include "search/solve/root_sieve.h"

#include "core/remembered.h"

namespace slime {

const RootSieve& rootSieve(SlimeRule rule) {
    return remembered(rule.scramble, [&] {
        RootSieve sieve{};
        for (u32 word = 0; word < sieve.words.size(); ++word) {
            for (u32 bit = 0; bit < 32; ++bit)
                sieve.words[word] |= u32{rootAllowsSlime(rule, RootSieve::rootAt(word, bit))}
                                     << bit;
        }
        return sieve;
    });
}

}  // namespace slime
