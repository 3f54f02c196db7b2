#include "search/where.h"

#include <algorithm>
#include <bit>

namespace slime {
namespace {

constexpr u64 kMaxListed = u64{1} << 20;
constexpr u64 kMaxInColumns = u64{1} << 26;
constexpr size_t kMaxColumns = size_t{1} << 16;
// Row sets do not pay for a region only a few rows tall.
constexpr u64 kShortestColumn = 32;

void dropRepeats(std::vector<Position>& positions) {
    std::vector<std::pair<u64, u64>> sorted(positions.size());
    for (u64 i = 0; i < sorted.size(); ++i) sorted[i] = {std::bit_cast<u64>(positions[i]), i};
    std::ranges::sort(sorted);
    std::vector<bool> isRepeat(positions.size());
    for (u64 i = 1; i < sorted.size(); ++i) {
        if (sorted[i].first == sorted[i - 1].first) isRepeat[sorted[i].second] = true;
    }
    u64 kept = 0;
    for (u64 i = 0; i < positions.size(); ++i) {
        if (!isRepeat[i]) positions[kept++] = positions[i];
    }
    positions.resize(kept);
}

}  // namespace

Position Stretch::at(u32 place) const {
    if (columns.empty()) return positions[place];
    const Column& column =
        columns[ownerOf(place, u32(columns.size()), [&](u32 i) { return columns[i].place; })];
    return column.at(place - column.place);
}

Where::Where(std::vector<Position> positions) {
    dropRepeats(positions);
    positions_ = std::move(positions);
}

Where::Where(Region region, const Kernel* roots)
    : hasColumns_(roots == nullptr ? region.height() >= kShortestColumn : roots->needsRegion()) {
    positions_ = std::move(region);
}

u64 Where::size() const {
    return std::visit([](const auto& positions) -> u64 { return positions.size(); }, positions_);
}

Stretch Where::stretch(u64 first, u64 wanted) const {
    if (!hasColumns_) return list(first, wanted);
    const auto count = u32(std::clamp<u64>(wanted, 1, std::min(size() - first, kMaxInColumns)));
    return {{}, std::get<Region>(positions_).columns(first, count, kMaxColumns)};
}

Stretch Where::list(u64 first, u64 wanted) const {
    const auto count = u32(std::clamp<u64>(wanted, 1, std::min(size() - first, kMaxListed)));
    if (const auto* all = std::get_if<std::vector<Position>>(&positions_)) {
        const std::span<const Position> part = std::span(*all).subspan(first, count);
        return {{part.begin(), part.end()}, {}};
    }
    Stretch listed;
    for (const Column& column : std::get<Region>(positions_).columns(first, count, count)) {
        for (u32 row = 0; row < column.height; ++row) listed.positions.push_back(column.at(row));
    }
    return listed;
}

bool Where::liesWithin(Position northWest, Position southEast) const {
    const auto isWithin = [&](Position at) {
        return at.x >= northWest.x && at.x <= southEast.x && at.z >= northWest.z &&
               at.z <= southEast.z;
    };
    if (const Region* region = std::get_if<Region>(&positions_)) {
        return isWithin(region->northWest()) && isWithin(region->southEast());
    }
    return std::ranges::all_of(std::get<std::vector<Position>>(positions_), isWithin);
}

}  // namespace slime
