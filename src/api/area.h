// Where to search, as it was asked, and the one step that turns that into positions.
#pragma once

#include "core/block_area.h"
#include "core/pattern.h"
#include "core/where.h"
#include "run/observer.h"
#include "search/kernels.h"

namespace slime {

struct Area {
    struct Listed {
        std::vector<Position> positions;
        // Such as a file's name.
        std::string source;
        bool wasInBlocks = false;
    };
    struct At {
        Point point;
    };
    // The corners belong to it.
    struct Between {
        Point corner;
        Point opposite;
    };
    struct Around {
        Length radius;
        Shape shape = Shape::square;
    };
    struct World {};

    template <class Kind>
    bool is() const {
        return std::holds_alternative<Kind>(extent);
    }
    bool isGiven() const { return !is<std::monostate>(); }
    bool isRegion() const { return is<Between>() || is<Around>() || is<World>(); }
    Position centerChunk() const { return chunkOf(center.value_or(Position{})); }
    Block centerBlock() const { return blockOf(center.value_or(Position{})); }

    std::variant<std::monostate, Listed, At, Between, Around, World> extent = {};
    // Of Around, and of what counts as near. By default 0,0.
    std::optional<Point> center = {};
};

// In the order of Shape.
constexpr std::array<std::string_view, 3> kShapeNames = {"square", "circle", "diamond"};

[[noreturn]] void failOnUnclearArea();

struct NamedWhere {
    Where where;
    // Such as "in the circle of radius 100 around 0,0".
    std::string name;
};

// The positions at which something of this size lies inside the world border. Its cell `anchor` is
// on the position.
Region worldFor(BlockSize size, Cell anchor = {});

// Nothing unless it is a rectangle or a radius in blocks.
std::optional<BlockArea> blockAreaOf(const Area& area);

// Notes positions outside `world`. A root kernel that is named decides how a region comes.
NamedWhere resolveArea(Area area, const Region& world, const Kernel* roots, u32 threads,
                       Observer& observer);

}  // namespace slime
