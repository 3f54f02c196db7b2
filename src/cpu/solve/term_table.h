// The terms of one position, kept for as long as the jobs stay at that position.
#pragma once

#include <vector>

#include "search/solve/placement.h"

namespace slime::cpu {

class TermTable {
public:
    explicit TermTable(PatternView pattern) : pattern_(pattern) {}

    TabulatedPlacement at(Position position) {
        if (terms_.empty() || position_ != position) {
            terms_.resize(pattern_.cellCount);
            const Placement placed{pattern_, position};
            for (u32 cell = 0; cell < pattern_.cellCount; ++cell) terms_[cell] = placed.term(cell);
            position_ = position;
        }
        return {pattern_, terms_.data()};
    }

private:
    PatternView pattern_;
    std::vector<u64> terms_;
    Position position_{};
};

}  // namespace slime::cpu
