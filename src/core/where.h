// The positions of a query in the order of its results, handed out a batch at a time.
#pragma once

#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "core/batch.h"
#include "core/region.h"

namespace slime {

class Where {
public:
    // Keeps the first of each repeated position.
    explicit Where(std::vector<Position> positions, u32 threads = 1);
    // By default a region comes as columns, unless it is only a few rows tall.
    explicit Where(Region region, std::optional<bool> asColumns = {});

    // These spans of the whole list or region, one after the other and numbered anew.
    Where select(const std::vector<Span>& spans) const;

    u64 size() const { return starts_.back(); }
    Position at(u64 index) const;
    bool hasColumns() const { return hasColumns_; }

    // What it was made from: one of the two is null.
    const Region* region() const { return std::get_if<Region>(source_.get()); }
    const std::vector<Position>* positions() const {
        return std::get_if<std::vector<Position>>(source_.get());
    }

    // From `first` on: at least one position, and no more than a batch should hold or is wanted.
    Batch batch(u64 first, u64 wanted) const;
    // The same, but never as columns.
    Batch list(u64 first, u64 wanted) const;

    bool liesWithin(Position northWest, Position southEast) const;

private:
    using Source = std::variant<std::vector<Position>, Region>;

    void setSpans(const std::vector<Span>& spans);
    // What is left of the span that holds this index, but no more than `most`.
    Span sourceSpanFrom(u64 index, u64 most) const;

    std::shared_ptr<const Source> source_;
    std::vector<Span> spans_;
    // Where each span starts, and then the size.
    std::vector<u64> starts_;
    bool hasColumns_ = false;
};

}  // namespace slime
