#include "io/write/place_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/text/messages.h"
#include "io/text/seeds.h"
#include "io/write/aligned_table.h"

namespace slime {
namespace {

void refuseOverLimit(u64 places) {
    constexpr u64 kMostPlaces = 100'000;
    if (places <= kMostPlaces) return;
    fail("this format holds at most {} rows: ask for fewer, or take csv", withCommas(kMostPlaces));
}

}  // namespace

std::string chunkbaseLink(i64 seed, Block block, Edition edition) {
    return fmt::format("https://www.chunkbase.com/apps/slime-finder#seed={}&platform={}&x={}&z={}",
                       seed, edition == Edition::java ? "java" : "bedrock", block.x, block.z);
}

std::string teleportTo(Block block, Edition edition) {
    return fmt::format("/spreadplayers {} {} 0 1 {}@s", block.x, block.z,
                       edition == Edition::java ? "false " : "");
}

Block placeOfRow(const ResultHeading& heading, std::span<const Value> values) {
    const size_t block = firstOfType(heading, ColumnType::block);
    const auto pair =
        values.subspan(block < values.size() ? block : firstOfType(heading, ColumnType::chunk));
    const auto [x, z] = std::pair(std::get<i64>(pair[0]), std::get<i64>(pair[1]));
    return block < values.size() ? Block{x, z} : middleOfChunk({i32(x), i32(z)});
}

u64 distanceBetween(Block one, Block other) {
    return u64(std::llround(std::hypot(one.x - other.x, one.z - other.z)));
}

void PlaceList::beginRows(u64 expected) { refuseOverLimit(expected); }

void PlaceList::row(std::span<const Value> values) {
    refuseOverLimit(places_.size() + 1);
    const Block block = placeOfRow(heading_, values);
    const size_t seed = firstOfType(heading_, ColumnType::seed);
    Place place{
        seed < values.size() ? std::get<i64>(values[seed]) : 0, chunkOf(block), block, {}, {}};
    for (size_t i = 0; i < values.size(); ++i) {
        if (heading_.columns[i].audience == Audience::programs) continue;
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
    constexpr size_t kTerminalColumns = 100;
    const bool isOnTerminal = output_.isTerminal();
    std::vector<TableColumn> columns;
    const auto add = [&](std::string name, TableColumn column, const auto& cellOf) {
        column.cells.push_back(std::move(name));
        for (const Place& place : places_) column.cells.push_back(cellOf(place));
        columns.push_back(std::move(column));
    };
    const auto pairOf = [](auto point) { return fmt::format("{},{}", point.x, point.z); };
    const bool isOneWorld = std::ranges::all_of(
        places_, [&](const Place& place) { return place.seed == places_.front().seed; });
    const Block from = about_.center;
    add("rank", {},
        [&](const Place& place) { return std::to_string(&place - places_.data() + 1); });
    add("seed", {.expendability = isOneWorld ? 4 : 0}, [&](const Place& place) {
        return heading_.edition == Edition::java ? std::to_string(place.seed)
                                                 : std::string(kBedrockSeed);
    });
    add("chunk", {.expendability = 3}, [&](const Place& place) { return pairOf(place.chunk); });
    add("block", {}, [&](const Place& place) { return pairOf(place.block); });
    for (size_t figure = 0; const auto& [name, type, audience] : heading_.columns) {
        if (audience == Audience::programs ||
            (type != ColumnType::count && type != ColumnType::text))
            continue;
        add(name, {.expendability = type == ColumnType::text ? 1 : 0},
            [&](const Place& place) { return place.figures[figure]; });
        ++figure;
    }
    add(isOnTerminal ? "distance" : "distance from " + pairOf(from), {},
        [&](const Place& place) { return withCommas(distanceBetween(place.block, from)); });
    add("teleport", {.isFlushLeft = true, .expendability = 2},
        [&](const Place& place) { return teleportTo(place.block, heading_.edition); });
    add("map", {.isFlushLeft = true, .expendability = 5}, [&](const Place& place) {
        return chunkbaseLink(place.seed, place.block, heading_.edition);
    });
    output_.add(alignedTable(std::move(columns),
                             isOnTerminal ? std::optional(kTerminalColumns) : std::nullopt));
}

}  // namespace slime
