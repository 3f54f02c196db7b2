// The order of a hunt. Its sites form a grid, with the hottest x and z first, and a lot is a
// rectangle of that grid. Every lot gets the same effort, so at each further *depth* lots are a
// quarter the size. Hot lots come round again, deeper, before cold ones come at all.
#pragma once

#include <vector>

#include "core/region.h"

namespace slime {

struct Lot {
    Span columns;
    Span rows;
};

class HuntLots {
public:
    HuntLots(u64 columns, u64 rows);

    u64 count() const { return count_; }
    Lot at(u64 number) const;

private:
    // Neighbouring lots of one depth, counted in lots.
    struct Block {
        u64 lotWidth;
        u64 lotHeight;
        Span columns;
        Span rows;
        u64 rank;
        u64 firstLot = 0;
    };

    u64 columns_;
    u64 rows_;
    std::vector<Block> blocks_;
    u64 count_ = 0;
};

}  // namespace slime
