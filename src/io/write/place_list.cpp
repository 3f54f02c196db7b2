#include "io/write/place_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/text/messages.h"

namespace slime {
namespace {

void refuseOverLimit(u64 places) {
    constexpr u64 kMostPlaces = 100'000;
    if (places <= kMostPlaces) return;
    fail("this format holds at most {} rows: ask for fewer, or take csv", withCommas(kMostPlaces));
}

}  // namespace

std::string chunkbaseLink(i64 seed, Block block) {
    return fmt::format(
        "https://www.chunkbase.com/apps/slime-finder#seed={}&platform=java&x={}&z={}", seed,
        block.x, block.z);
}

void PlaceList::beginRows(u64 expected) { refuseOverLimit(expected); }

void PlaceList::row(std::span<const Value> values) {
    refuseOverLimit(places_.size() + 1);
    const auto number = [&](ColumnType type, size_t offset) {
        return std::get<i64>(values[firstOfType(heading_, type) + offset]);
    };
    const Position chunk{i32(number(ColumnType::chunk, 0)), i32(number(ColumnType::chunk, 1))};
    Place place{number(ColumnType::seed, 0), chunk, middleOfChunk(chunk), {}, {}};
    if (firstOfType(heading_, ColumnType::block) < values.size())
        place.block = {number(ColumnType::block, 0), number(ColumnType::block, 1)};
    for (size_t i = 0; i < values.size(); ++i) {
        const ColumnType type = heading_.columns[i].type;
        if (type == ColumnType::label) place.label = std::get<std::string_view>(values[i]);
        if (type == ColumnType::text)
            place.figures.emplace_back(std::get<std::string_view>(values[i]));
        if (type == ColumnType::count)
            place.figures.push_back(withCommas(u64(std::get<i64>(values[i]))));
    }
    if (format_ != Format::table && !places_.empty() && places_.front().seed != place.seed)
        fail(
            "waypoints are for one world, and these rows have the seeds {} and {}: give one with "
            "--seed",
            places_.front().seed, place.seed);
    places_.push_back(std::move(place));
}

void PlaceList::endRows(bool /*isFinal*/) {
    if (format_ == Format::xaero)
        output_.add(
            "#waypoint:name:initials:x:y:z:color:disabled:type:set:rotate_on_tp:tp_yaw:"
            "visibility_type:destination\n");
    if (format_ == Format::voxelmap) output_.add("subworlds:\noldNorthWorlds:\nseeds:\n");
    if (format_ == Format::table)
        writeTable();
    else
        for (size_t i = 0; i < places_.size(); ++i) output_.add(waypoint(i + 1, places_[i]));
    output_.flush();
}

std::string PlaceList::waypoint(size_t rank, const Place& place) const {
    const std::string name = fmt::format("{} {} ({})", about_.noun, rank, place.label);
    const auto [x, z] = place.block;
    if (format_ == Format::xaero)
        return fmt::format("waypoint:{}:{}:{}:64:{}:10:false:0:gui.xaero_default:false:0:0:false\n",
                           name, about_.noun.front(), x, z);
    if (format_ == Format::voxelmap)
        return fmt::format(
            "name:{},x:{},z:{},y:64,enabled:true,red:0.0,green:1.0,blue:0.0,suffix:,"
            "world:,dimensions:overworld#\n",
            name, x, z);
    return fmt::format("[x:{}, y:64, z:{}, dim:0, name:{}]\n", x, z, name);
}

void PlaceList::writeTable() const {
    using Cells = std::vector<std::string>;
    const Block from{about_.center.x * kBlocksPerChunk, about_.center.z * kBlocksPerChunk};
    const auto rowOf = [](Cells first, const Cells& figures, const Cells& last) {
        first.insert(first.end(), figures.begin(), figures.end());
        first.insert(first.end(), last.begin(), last.end());
        return first;
    };
    Cells figureNames;
    for (const ResultColumn& column : heading_.columns)
        if (column.type == ColumnType::count || column.type == ColumnType::text)
            figureNames.push_back(column.name);
    std::vector<Cells> rows = {
        rowOf({"rank", "seed", "chunk", "block"}, figureNames,
              {fmt::format("distance from {},{}", from.x, from.z), "teleport", "map"})};
    for (const auto& [seed, chunk, block, label, figures] : places_) {
        const double distance = std::hypot(block.x - from.x, block.z - from.z);
        rows.push_back(
            rowOf({std::to_string(rows.size()), std::to_string(seed),
                   fmt::format("{},{}", chunk.x, chunk.z), fmt::format("{},{}", block.x, block.z)},
                  figures,
                  {withCommas(u64(std::llround(distance))),
                   fmt::format("/tp @s {} ~ {}", block.x, block.z), chunkbaseLink(seed, block)}));
    }
    std::vector<size_t> widths(rows.front().size());
    for (const Cells& row : rows)
        for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
    const size_t teleport = widths.size() - 2;
    for (const Cells& row : rows) {
        for (size_t i = 0; i < teleport; ++i)
            output_.add(fmt::format("{:>{}}  ", row[i], widths[i]));
        output_.add(fmt::format("{:<{}}  {}\n", row[teleport], widths[teleport], row.back()));
    }
}

}  // namespace slime
