#include "search/root_sieve.h"

namespace slime {

const RootSieve& rootSieve() {
    static const RootSieve sieve = [] {
        RootSieve made{};
        for (u32 word = 0; word < made.words.size(); ++word) {
            for (u32 bit = 0; bit < 32; ++bit) {
                made.words[word] |= u32{rootAllowsSlime(RootSieve::rootAt(word, bit))} << bit;
            }
        }
        return made;
    }();
    return sieve;
}

}  // namespace slime
