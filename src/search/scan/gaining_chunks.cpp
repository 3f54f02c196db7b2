#include "search/scan/gaining_chunks.h"

#include <memory>
#include <numeric>

namespace slime {

const GainingTable& gainingTable(SlimeRule rule) {
    return *remembered(rule.scramble, [&] {
        auto table = std::make_unique<GainingTable>();
        auto& [inputs, starts, guesses] = *table;
        std::ranges::copy(gainingInputs(rule), inputs.begin());
        std::ranges::sort(inputs);
        for (const u64 input : inputs) ++starts[(input >> 32) + 1];
        starts[GainingTable::kBuckets + 1] = starts[1];
        starts[GainingTable::kBuckets + 2] = starts[2];
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (u32 x = 0; x < guesses.size(); ++x) {
            const u32 slope = 2 * kXSquareFactor * x + kXFactor;
            guesses[termX(i32(x)) % guesses.size()] = x | u32(inverseOf(slope)) << 16;
        }
        return table;
    });
}

}  // namespace slime
