#include "tasks/nearest/nearest_plan.h"

#include <bit>
#include <map>

#include "io/journal/run_directory.h"

namespace slime {
namespace {

// The squares of one size reach this many sides from the center. Their size then doubles.
constexpr i64 kSquaresPerRadius = 64;

// Keeps the rows of the nearest positions, and lists them at the end.
class NearestLister final : public SolveLister {
public:
    NearestLister(const MatchColumns& columns, bool fullSeeds, ResultSink& rows, Nearest nearest)
        : SolveLister(columns, fullSeeds, rows),
          nearest_(nearest),
          kind_(columns.counts ? "count" : "seeds") {}

    u64 rowsFor(u64 /*matches*/) const override { return 0; }

    void add(const Row& row) override {
        rows_[nearest_.rankOf(positionIn(row))].emplace_back(row.numbers.begin(),
                                                             row.numbers.end());
        if (rows_.size() > nearest_.count) rows_.erase(std::prev(rows_.end()));
    }

    void flush() override {}

    void finish() override {
        for (const auto& [rank, rows] : rows_) {
            for (const std::vector<i64>& numbers : rows) {
                SolveLister::add({kind_, numbers});
                matches_ += kind_ == "count" ? u64(numbers[2]) : numbers.size() - 2;
            }
        }
        SolveLister::finish();
    }

    u64 keptOf(u64 /*matches*/) const override { return matches_; }

private:
    Nearest nearest_;
    std::string_view kind_;
    std::map<std::tuple<SquaredDistance, i32, i32>, std::vector<std::vector<i64>>> rows_;
    u64 matches_ = 0;
};

}  // namespace

NearestPlan::NearestPlan(Nearest nearest, std::optional<Outline> outline, u64 positionCount,
                         u64 perUnit, MatchColumns printed)
    : SpanPlan(positionCount, perUnit, std::move(printed)), nearest_(nearest), outline_(outline) {
    endsEarly = true;
    if (!outline) return;
    // The squares start from where the region is nearest, so that they are small there.
    const Position origin = nearest.nearestInBounds(*outline);
    const auto length = i64(std::max(outline->width(), outline->height()));
    i64 inner = 0;
    for (i64 side = i64{1} << std::bit_width(perUnit) / 2; inner < length; side *= 2) {
        const i64 outer = kSquaresPerRadius * side;
        for (i64 dx = -outer; dx < outer; dx += side) {
            for (i64 dz = -outer; dz < outer; dz += side)
                if (std::min(dx, dz) < -inner || std::max(dx, dz) >= inner)
                    addSquare(*outline, origin.x + dx, origin.z + dz, side);
        }
        inner = outer;
    }
    std::ranges::sort(squares_, {}, [](const Square& square) {
        return std::tuple(square.distance, square.outline.northWest.x, square.outline.northWest.z);
    });
    units = u32(squares_.size());
}

void NearestPlan::addSquare(const Outline& outline, i64 west, i64 north, i64 side) {
    const auto [first, last, shape] = outline;
    if (west > last.x || north > last.z || west + side <= first.x || north + side <= first.z)
        return;
    const Outline square{{i32(std::max<i64>(west, first.x)), i32(std::max<i64>(north, first.z))},
                         {i32(std::min<i64>(west + side - 1, last.x)),
                          i32(std::min<i64>(north + side - 1, last.z))}};
    // Every shape narrows away from its middle.
    const Nearest middle{outline.at(u32(outline.width() / 2), u32(outline.height() / 2)), 0};
    if (outline.contains(middle.nearestInBounds(square)))
        squares_.push_back({nearest_.distanceTo(nearest_.nearestInBounds(square)), square});
}

NearestPlan NearestPlan::in(const Manifest& manifest) {
    const auto number = [&](std::string_view name) { return manifest.get<i64>(name); };
    const auto position = [&](std::string_view x, std::string_view z) {
        return Position{i32(number(x)), i32(number(z))};
    };
    std::optional<Outline> outline;
    if (manifest.has("shape"))
        outline = {position("west", "north"), position("east", "south"), Shape(number("shape"))};
    return {{position("center_x", "center_z"), u64(number("nearest"))},
            outline,
            u64(number("positions")),
            u64(number("positions_per_unit")),
            MatchColumns::in(manifest)};
}

void NearestPlan::addTo(Manifest& manifest) const {
    if (!outline_) return;
    manifest.add("west", outline_->northWest.x).add("north", outline_->northWest.z);
    manifest.add("east", outline_->southEast.x)
        .add("south", outline_->southEast.z)
        .add("shape", u32(outline_->shape));
}

std::vector<Span> NearestPlan::spansOf(const Where& where, u32 unit) const {
    if (!outline_) return SpanPlan::spansOf(where, unit);
    const Outline& square = squares_[unit].outline;
    const auto firstColumn = u64(i64{square.northWest.x} - outline_->northWest.x);
    const auto firstRow = u64(i64{square.northWest.z} - outline_->northWest.z);
    std::vector<Span> spans;
    for (u64 column = firstColumn; column < firstColumn + square.width(); ++column) {
        const Extent extent = outline_->extentOf(column);
        const u64 begin = std::max(firstRow, extent.firstRow);
        const u64 end = std::min(firstRow + square.height(), extent.firstRow + extent.height);
        if (begin < end)
            spans.push_back(
                {where.region()->spanOf(column).first + begin - extent.firstRow, end - begin});
    }
    return spans;
}

std::unique_ptr<Lister> NearestPlan::lister(bool fullSeeds, ResultSink& rows) const {
    return std::make_unique<NearestLister>(columns, fullSeeds, rows, nearest_);
}

std::string NearestPlan::describe(u32 first, u32 last) const {
    if (!outline_) return SpanPlan::describe(first, last) + " by distance";
    const auto chunksAway = [&](u32 unit) {
        return i64(std::sqrt(double(squares_[unit].distance)));
    };
    return rangeText(chunksAway(first), chunksAway(last)) + " chunks away";
}

u32 NearestPlan::unitsNeeded(const StoredRun& stored) const {
    struct Listener final : RowSink {
        explicit Listener(const NearestPlan& plan) : horizon(plan), needed(plan.units) {}
        void add(const Row& row) override { needed = horizon.add(unit, positionIn(row)); }

        Horizon horizon;
        u32 needed;
        u32 unit = 0;
    } listener(*this);
    for (; listener.unit < listener.needed; ++listener.unit) stored.replay(listener.unit, listener);
    return listener.needed;
}

// In a list, the unit's number serves as the distance.
u32 Horizon::add(u32 unit, Position at) {
    const std::scoped_lock lock(mutex_);
    nearest_.emplace(plan_.outline_ ? plan_.nearest_.distanceTo(at) : unit, at.x, at.z);
    if (nearest_.size() > plan_.nearest_.count) nearest_.erase(std::prev(nearest_.end()));
    if (nearest_.size() < plan_.nearest_.count) return plan_.units;
    const SquaredDistance furthest = std::get<0>(*nearest_.rbegin());
    if (!plan_.outline_) return u32(furthest) + 1;
    return u32(
        std::ranges::upper_bound(plan_.squares_, furthest, {}, &NearestPlan::Square::distance) -
        plan_.squares_.begin());
}

}  // namespace slime
