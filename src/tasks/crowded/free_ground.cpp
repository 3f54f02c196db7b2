#include "tasks/crowded/free_ground.h"

#include <algorithm>

#include "core/nearness.h"
#include "tasks/farm/spacing.h"

namespace slime {
namespace {

// Its edges belong to it.
struct Piece {
    i64 west;
    i64 north;
    i64 east;
    i64 south;

    bool isEmpty() const { return east < west || south < north; }
    double size() const { return double(east - west + 1) * double(south - north + 1); }
    Position northWest() const { return {i32(west), i32(north)}; }
    Position southEast() const { return {i32(east), i32(south)}; }

    Piece within(const Piece& other) const {
        return {std::max(west, other.west), std::max(north, other.north),
                std::min(east, other.east), std::min(south, other.south)};
    }
};

class Carver {
public:
    Carver(const Outline& outline, u64 mostListed)
        : outline_(outline), mostListed_(double(mostListed)) {}

    // NOLINTBEGIN(misc-no-recursion): the covers come in no order of place, so it is shallow.
    void carve(const Piece& piece, std::span<const Piece> covers) {
        if (piece.isEmpty() || !touchesArea(piece)) return;
        std::vector<Piece> near;
        std::ranges::copy_if(covers, std::back_inserter(near),
                             [&](const Piece& cover) { return !cover.within(piece).isEmpty(); });
        if (near.empty()) return keep(piece);
        const Piece hole = near[near.size() / 2].within(piece);
        carve({piece.west, piece.north, piece.east, hole.north - 1}, near);
        carve({piece.west, hole.south + 1, piece.east, piece.south}, near);
        carve({piece.west, hole.north, hole.west - 1, hole.south}, near);
        carve({hole.east + 1, hole.north, piece.east, hole.south}, near);
    }

    std::vector<Where> take() {
        if (!listed_.empty()) pieces_.emplace_back(std::move(listed_));
        return std::move(pieces_);
    }

private:
    void keep(const Piece& piece) {
        if (!touchesArea(piece)) return;
        if (piece.size() <= mostListed_) return list(piece);
        if (liesInArea(piece)) {
            pieces_.emplace_back(Region::between(piece.northWest(), piece.southEast()));
            return;
        }
        Piece first = piece;
        Piece second = piece;
        if (piece.east - piece.west > piece.south - piece.north)
            second.west = 1 + (first.east = (piece.west + piece.east) >> 1);
        else
            second.north = 1 + (first.south = (piece.north + piece.south) >> 1);
        keep(first);
        keep(second);
    }
    // NOLINTEND(misc-no-recursion)

    void list(const Piece& piece) {
        for (i64 x = piece.west; x <= piece.east; ++x)
            for (i64 z = piece.north; z <= piece.south; ++z)
                if (outline_.contains({i32(x), i32(z)})) listed_.push_back({i32(x), i32(z)});
    }

    bool touchesArea(const Piece& piece) const {
        const Position middle = outline_.at(u32(outline_.width() / 2), u32(outline_.height() / 2));
        return outline_.contains(
            Nearest{middle, 0}.nearestInBounds({piece.northWest(), piece.southEast()}));
    }

    // Every shape is convex.
    bool liesInArea(const Piece& piece) const {
        return outline_.contains(piece.northWest()) && outline_.contains(piece.southEast()) &&
               outline_.contains({i32(piece.west), i32(piece.south)}) &&
               outline_.contains({i32(piece.east), i32(piece.north)});
    }

    Outline outline_;
    double mostListed_;
    std::vector<Where> pieces_;
    std::vector<Position> listed_;
};

std::vector<Where> freeAmong(std::vector<Position> sites, std::span<const Position> taken,
                             u32 apart) {
    Spacing spacing(apart);
    for (const Position at : taken) spacing.takeIfFree(0, at);
    std::erase_if(sites, [&](Position at) { return spacing.isNearTaken(0, at); });
    if (sites.empty()) return {};
    return {Where(std::move(sites))};
}

}  // namespace

std::vector<Where> freeGround(const Where& where, std::span<const Position> taken, u32 apart,
                              u64 mostListed) {
    const Region* region = where.region();
    if (taken.empty()) return {where};
    if (region == nullptr) return freeAmong(*where.positions(), taken, apart);
    const i64 reach = i64{apart} - 1;
    std::vector<Piece> covers;
    for (const auto [x, z] : taken) covers.push_back({x - reach, z - reach, x + reach, z + reach});
    Carver carver(region->outline(), mostListed);
    carver.carve({region->northWest().x, region->northWest().z, region->southEast().x,
                  region->southEast().z},
                 covers);
    return carver.take();
}

}  // namespace slime
