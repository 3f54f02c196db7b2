#include "app/options/where_options.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

#include "io/text/messages.h"

namespace slime {
namespace {

std::array<Position, 2> cornersOption(std::string_view text, Units units) {
    const std::vector<std::string_view> values = listOption("--region", text, 4);
    return {positionOption("--region", values[0], values[1], units),
            positionOption("--region", values[2], values[3], units)};
}

std::string nameOf(Position at) { return fmt::format("{},{}", at.x, at.z); }

NamedWhere aroundCenter(const WhereOptions& where, std::string_view radiusText, Units units,
                        std::optional<bool> asColumns) {
    const Position center = positionOption("--center", where.center.value_or("0,0"), units);
    const i64 typed = integerOption("--radius", radiusText, 0, std::numeric_limits<i32>::max());
    const auto radius = u32(units == Units::blocks ? typed / 16 : typed);
    const std::string name = where.shape.value_or("square");
    Shape shape = Shape::square;
    if (name == "circle") shape = Shape::circle;
    if (name == "diamond") shape = Shape::diamond;
    return {Where(Region::around(center, radius, shape), asColumns),
            fmt::format("in the {} of radius {} around chunk {}", name, radius, nameOf(center))};
}

NamedWhere choose(const WhereOptions& where, const CommonOptions& options, const Region& world,
                  const Kernel* roots) {
    const std::array given = {!where.files.empty(), where.at.has_value(), where.region.has_value(),
                              where.radius.has_value(), where.world};
    if (std::ranges::count(given, true) != 1)
        fail(
            "say where to search, with exactly one of FILE..., --at X,Z, --region X0,Z0,X1,Z1, "
            "--radius R and --world, or ask for the --nearest N");
    const auto asColumns = roots == nullptr ? std::nullopt : std::optional(roots->needsRegion());
    if (where.world) return {Where(world, asColumns), "in the whole world"};
    if (where.radius) return aroundCenter(where, *where.radius, options.units(), asColumns);
    if (where.at) {
        const Position at = positionOption("--at", *where.at, options.units());
        return {Where(std::vector{at}), "at chunk " + nameOf(at)};
    }
    if (where.region) {
        const auto corners = cornersOption(*where.region, options.units());
        return {Where(Region::between(corners[0], corners[1]), asColumns),
                fmt::format("from chunk {} to {}", nameOf(corners[0]), nameOf(corners[1]))};
    }
    const std::string first = where.files[0] == "-" ? "standard input" : where.files[0];
    return {
        Where(options.positionsIn(where.files, ReadOptions().maxPositions)),
        "from " + (where.files.size() == 1 ? first : counted(where.files.size(), "file", "files"))};
}

}  // namespace

void addWhereOptions(const Command& command, WhereOptions& where) {
    command.values("FILE", where.files, "", "Position files; - is standard input").isPath();
    const Command group = command.under("Where (FILE, or one of these)");
    group.value("--at", where.at, "X,Z",
                "One chunk: a pattern's north-west corner, or a farm's middle");
    group.value("--region", where.region, "X0,Z0,X1,Z1", "A rectangle, corners included");
    const Option radius = group.value("--radius", where.radius, "R", "Within R of the center");
    group.value("--center", where.center, "X,Z",
                "Of --radius, and of what counts as near (default 0,0)");
    group.value("--shape", where.shape, "S", "(default square)")
        .oneOf({"square", "circle", "diamond"})
        .needs(radius);
    group.flag("--world", where.world, "Everywhere inside the world border");
}

Region worldFor(BlockSize size, Cell anchor) {
    return Region::between({kFirstWorldChunk + anchor.dx, kFirstWorldChunk + anchor.dz},
                           {kLastWorldChunk + 1 - i32(size.width) + anchor.dx,
                            kLastWorldChunk + 1 - i32(size.height) + anchor.dz});
}

NamedWhere resolveWhere(const WhereOptions& where, const CommonOptions& options,
                        const Region& world, const Kernel* roots) {
    NamedWhere named = choose(where, options, world, roots);
    if (!named.where.liesWithin(world.northWest(), world.southEast())) {
        note(
            "Note: some positions reach beyond the world border (chunks {} to {}). They "
            "are searched too.{}",
            kFirstWorldChunk, kLastWorldChunk,
            options.blocks ? "" : " If they are block coordinates, add --blocks.");
    }
    return named;
}

}  // namespace slime
