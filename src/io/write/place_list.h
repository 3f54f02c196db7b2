// Results to walk to: a table for people, or the waypoints of a minimap.
#pragma once

#include <string>
#include <vector>

#include "core/position.h"
#include "io/write/output.h"
#include "io/write/result_style.h"

namespace slime {

struct Block {
    i64 x;
    i64 z;
};

constexpr i64 kBlocksPerChunk = 16;

constexpr Block middleOfChunk(Position chunk) {
    return {chunk.x * kBlocksPerChunk + kBlocksPerChunk / 2,
            chunk.z * kBlocksPerChunk + kBlocksPerChunk / 2};
}

std::string chunkbaseLink(i64 seed, Block block);

struct Place {
    i64 seed;
    Position chunk;
    Block block;
    // For a waypoint's name, such as "3x3". It has only letters, digits and spaces.
    std::string label;
    // A value for each of the table's own columns.
    std::vector<std::string> figures;
};

// Holds its places until the end, so that an error leaves no half a list.
class PlaceList {
public:
    static constexpr u64 kMostPlaces = 100'000;

    // A waypoint's name starts with `noun`. Distances are from `center`.
    PlaceList(Format format, std::string noun, std::vector<std::string> columns, Position center)
        : format_(format), noun_(std::move(noun)), columns_(std::move(columns)), center_(center) {}

    // Both throw past the limit, and `add` if waypoints would be of several seeds.
    static void expect(u64 places);
    void add(Place place);

    void write(Output& output) const;

private:
    void writeTable(Output& output) const;
    std::string waypoint(size_t rank, const Place& place) const;

    Format format_;
    std::string noun_;
    std::vector<std::string> columns_;
    Position center_;
    std::vector<Place> places_;
};

}  // namespace slime
