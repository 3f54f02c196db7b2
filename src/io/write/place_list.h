// Results to walk to: a table for people, or the waypoints of a minimap.
#pragma once

#include <string>
#include <vector>

#include "core/coordinates.h"
#include "io/write/formats.h"

namespace slime {

std::string chunkbaseLink(i64 seed, Block block, Edition edition);
// A command that lands on the surface, where /tp could end inside rock.
std::string teleportTo(Block block, Edition edition = Edition::java);

// The row's block, or else the middle of its chunk.
Block placeOfRow(const ResultHeading& heading, std::span<const Value> values);
// Rounded.
u64 distanceBetween(Block one, Block other);

// Holds its places until the end, so that an error leaves no half a list.
class PlaceList final : public ResultSink {
public:
    PlaceList(Format format, ResultHeading heading, ResultHeading::Places about, Output& output)
        : format_(format),
          heading_(std::move(heading)),
          about_(std::move(about)),
          output_(output) {}

    // Both throw past the limit, and `row` if waypoints would be of several seeds.
    void beginRows(u64 expected) override;
    void row(std::span<const Value> values) override;
    void endRows(bool isFinal) override;

private:
    struct Place {
        i64 seed;
        Position chunk;
        Block block;
        std::string label;
        // The counts and the texts.
        std::vector<std::string> figures;
    };

    void writeTable() const;
    std::string waypoint(size_t rank, const Place& place) const;

    Format format_;
    ResultHeading heading_;
    ResultHeading::Places about_;
    Output& output_;
    std::vector<Place> places_;
};

}  // namespace slime
