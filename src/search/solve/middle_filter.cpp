#include "search/solve/middle_filter.h"

#include <limits>
#include <span>

#include "core/remembered.h"

namespace slime {
namespace {

bool binComesWithinArc(u32 binStart, u32 arc) {
    constexpr u32 kLastOfBin = (1U << kBinShift) - 1;
    return binStart + kLastOfBin + arc <= 2 * arc + kLastOfBin;
}

// Both tables cover one field of the middle. The row is the second cell's value of that field when
// the first cell's is 0; bit `step` is for both cells `step` further on. The bin is that of
// an angle that has leadOfRow(row) in it already.
template <class Mask, class LeadOfRow>
void fill(std::span<Mask> table, u32 fieldUnit, u32 scramble, u32 arc, LeadOfRow leadOfRow) {
    const auto angle = [&](u32 field) {
        return ((field * fieldUnit) ^ scramble) * kAnglePerMiddle;
    };
    for (u32 entry = 0; entry < table.size(); ++entry) {
        const u32 row = entry / kBins;
        const u32 binStart = (entry % kBins) << kBinShift;
        for (u32 step = 0; step < std::numeric_limits<Mask>::digits; ++step) {
            const u32 drift = angle(row + step) - angle(step) - leadOfRow(row);
            table[entry] |= Mask{binComesWithinArc(binStart + drift, arc)} << step;
        }
    }
}

}  // namespace

const FilterTables& filterTables(SlimeRule rule, u32 arc) {
    return remembered(std::pair(rule.scramble, arc), [&] {
        FilterTables tables;
        const u32 scramble = rule.middleScramble();
        fill<u32>(tables.tails, kTailMasks, linearFrom(kTailBits, rule), arc,
                  [&](u32 row) { return linearLead(rule, 0, row * kTailMasks); });
        if (!hasTailFilter(rule)) tables.tails.fill(~0U);
        fill<u64>(tables.heads, kTailCount, scramble, arc, [&](u32 row) {
            return ((row * kTailCount ^ scramble) - scramble) * kAnglePerMiddle;
        });
        return tables;
    });
}

}  // namespace slime
