#include "api/area.h"

#include <limits>

#include "api/checks.h"

namespace slime {
namespace {

std::string nameOf(Position at) { return fmt::format("{},{}", at.x, at.z); }

i64 checkedRadius(const Area::Around& around) {
    return within("--radius", std::visit([](auto length) { return length.count; }, around.radius),
                  0, std::numeric_limits<i32>::max());
}

struct Resolver {
    NamedWhere operator()(std::monostate /*none*/) const { failOnUnclearArea(); }

    NamedWhere operator()(Area::Listed& listed) {
        isInBlocks = listed.wasInBlocks;
        return {Where(std::move(listed.positions), threads), "from " + listed.source};
    }

    NamedWhere operator()(const Area::At& at) {
        isInBlocks = std::holds_alternative<Block>(at.point);
        return {Where(std::vector{chunkOf(at.point)}), "at chunk " + nameOf(chunkOf(at.point))};
    }

    NamedWhere operator()(const Area::Between& box) {
        isInBlocks = std::holds_alternative<Block>(box.corner);
        const Position corner = chunkOf(box.corner);
        const Position opposite = chunkOf(box.opposite);
        return {Where(Region::between(corner, opposite), asColumns),
                fmt::format("from chunk {} to {}", nameOf(corner), nameOf(opposite))};
    }

    NamedWhere operator()(const Area::Around& around) {
        isInBlocks = std::holds_alternative<Blocks>(around.radius);
        const i64 given = checkedRadius(around);
        const auto radius = u32(isInBlocks ? given / kBlocksPerChunk : given);
        return {Where(Region::around(center, radius, around.shape), asColumns),
                fmt::format("in the {} of radius {} around chunk {}",
                            kShapeNames.at(size_t(around.shape)), radius, nameOf(center))};
    }

    NamedWhere operator()(Area::World /*whole*/) const {
        return {Where(world, asColumns), "in the whole world"};
    }

    const Region& world;
    Position center;
    std::optional<bool> asColumns;
    u32 threads;
    bool isInBlocks = false;
};

}  // namespace

void failOnUnclearArea() {
    fail(
        "say where to search, with exactly one of FILE..., --at X,Z, --region X0,Z0,X1,Z1, "
        "--radius R and --world, or ask for the --nearest N");
}

Region worldFor(BlockSize size, Cell anchor) {
    return Region::between({kFirstWorldChunk + anchor.dx, kFirstWorldChunk + anchor.dz},
                           {kLastWorldChunk + 1 - i32(size.width) + anchor.dx,
                            kLastWorldChunk + 1 - i32(size.height) + anchor.dz});
}

std::optional<BlockArea> blockAreaOf(const Area& area) {
    const auto* box = std::get_if<Area::Between>(&area.extent);
    if (box != nullptr && std::holds_alternative<Block>(box->corner)) {
        const Block one = blockOf(box->corner);
        const Block other = blockOf(box->opposite);
        return BlockArea{{std::min(one.x, other.x), std::min(one.z, other.z)},
                         {std::max(one.x, other.x), std::max(one.z, other.z)}};
    }
    const auto* around = std::get_if<Area::Around>(&area.extent);
    if (around == nullptr || !std::holds_alternative<Blocks>(around->radius)) return std::nullopt;
    const auto [x, z] = area.centerBlock();
    const i64 radius = checkedRadius(*around);
    return BlockArea{{x - radius, z - radius}, {x + radius, z + radius}, around->shape};
}

NamedWhere resolveArea(Area area, const Region& world, const Kernel* roots, u32 threads,
                       Observer& observer) {
    Resolver resolver{world, area.centerChunk(),
                      roots == nullptr ? std::nullopt : std::optional(roots->needsRegion()),
                      threads};
    NamedWhere named = std::visit(resolver, area.extent);
    if (!named.where.liesWithin(world.northWest(), world.southEast())) {
        observer.say(
            "Note: some positions reach beyond the world border (chunks {} to {}). They "
            "are searched too.{}",
            kFirstWorldChunk, kLastWorldChunk,
            resolver.isInBlocks ? "" : " If they are block coordinates, add --blocks.");
    }
    return named;
}

}  // namespace slime
