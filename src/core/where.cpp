#include "core/where.h"

#include <algorithm>
#include <span>

#include "core/repeats.h"

namespace slime {
namespace {

constexpr u64 kMaxListed = u64{1} << 20;
constexpr u64 kMaxInColumns = u64{1} << 26;
constexpr size_t kMaxColumns = size_t{1} << 16;
// Row sets do not pay for a region only a few rows tall.
constexpr u64 kShortestColumn = 32;

}  // namespace

Where::Where(std::vector<Position> positions, u32 threads) {
    dropRepeats(positions, threads);
    setSpans({{0, positions.size()}});
    source_ = std::make_shared<Source>(std::move(positions));
}

Where::Where(Region region, std::optional<bool> asColumns)
    : hasColumns_(asColumns.value_or(region.height() >= kShortestColumn)) {
    setSpans({{0, region.size()}});
    source_ = std::make_shared<Source>(std::move(region));
}

Where Where::select(const std::vector<Span>& spans) const {
    Where part = *this;
    part.setSpans(spans);
    return part;
}

// Spans that touch become one, so that a column is not cut where they meet.
void Where::setSpans(const std::vector<Span>& spans) {
    spans_.clear();
    starts_.assign(1, 0);
    for (const Span span : spans) {
        if (spans_.empty() || spans_.back().first + spans_.back().count != span.first) {
            spans_.push_back({span.first, 0});
            starts_.push_back(size());
        }
        spans_.back().count += span.count;
        starts_.back() += span.count;
    }
}

Span Where::sourceSpanFrom(u64 index, u64 most) const {
    const u32 owner = ownerOf(index, u32(spans_.size()), [&](u32 i) { return starts_[i]; });
    return {spans_[owner].first + (index - starts_[owner]),
            std::min(most, starts_[owner + 1] - index)};
}

Position Where::at(u64 index) const {
    const u64 number = sourceSpanFrom(index, 1).first;
    return region() != nullptr ? region()->at(number) : positions()->at(number);
}

Batch Where::batch(u64 first, u64 wanted) const {
    if (!hasColumns_) return list(first, wanted);
    const u64 count = std::clamp<u64>(wanted, 1, std::min(size() - first, kMaxInColumns));
    Batch found;
    while (found.size() < count && found.columns.size() < kMaxColumns) {
        const Span span = sourceSpanFrom(first + found.size(), count - found.size());
        for (const Column& column :
             region()->columns(span.first, u32(span.count), kMaxColumns - found.columns.size())) {
            found.columns.push_back({column.north, column.height, found.size()});
        }
    }
    return found;
}

Batch Where::list(u64 first, u64 wanted) const {
    const u64 count = std::clamp<u64>(wanted, 1, std::min(size() - first, kMaxListed));
    std::vector<Position> listed;
    while (listed.size() < count) {
        const Span span = sourceSpanFrom(first + listed.size(), count - listed.size());
        if (positions() != nullptr) {
            std::ranges::copy(std::span(*positions()).subspan(span.first, span.count),
                              std::back_inserter(listed));
            continue;
        }
        for (const Column& column : region()->columns(span.first, u32(span.count), span.count))
            for (u32 row = 0; row < column.height; ++row) listed.push_back(column.at(row));
    }
    return {std::move(listed), {}};
}

bool Where::liesWithin(Position northWest, Position southEast) const {
    const auto isWithin = [&](Position at) {
        return at.x >= northWest.x && at.x <= southEast.x && at.z >= northWest.z &&
               at.z <= southEast.z;
    };
    if (region() != nullptr)
        return isWithin(region()->northWest()) && isWithin(region()->southEast());
    return std::ranges::all_of(*positions(), isWithin);
}

}  // namespace slime
