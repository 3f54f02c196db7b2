// The positions of a query in the order of its results, handed out a stretch at a time.
#pragma once

#include <variant>
#include <vector>

#include "search/backend.h"
#include "search/region.h"

namespace slime {

// Consecutive positions of a query, as a list or as columns.
struct Stretch {
    std::vector<Position> positions;
    std::vector<Column> columns;

    u32 size() const { return positionCount(positions, columns); }
    Position at(u32 place) const;
};

class Where {
public:
    // Keeps the first of each repeated position.
    explicit Where(std::vector<Position> positions);
    // A root kernel that is named decides whether the region comes as columns.
    explicit Where(Region region, const Kernel* roots = nullptr);

    u64 size() const;
    Position at(u64 index) const { return list(index, 1).at(0); }
    bool hasColumns() const { return hasColumns_; }

    // From `first` on: at least one position, and no more than a batch should hold or is wanted.
    Stretch stretch(u64 first, u64 wanted) const;
    // The same, but never as columns.
    Stretch list(u64 first, u64 wanted) const;

    bool liesWithin(Position northWest, Position southEast) const;

private:
    std::variant<std::vector<Position>, Region> positions_;
    bool hasColumns_ = false;
};

}  // namespace slime
