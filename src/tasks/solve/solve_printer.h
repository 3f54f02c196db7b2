// The formats of `solve`.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/journal/row_sink.h"
#include "io/write/output.h"

namespace slime {

enum class Format : u8 { csv, jsonl, seeds, json };

// These two list distinct seeds in ascending order, so they hold them all until the end.
constexpr bool holdsSeeds(Format format) {
    return format == Format::seeds || format == Format::json;
}
constexpr u64 kMaxHeldSeeds = 250'000'000;

enum class Listing : u8 {
    seeds,
    // For each seed, the 64-bit seeds that the game can roll.
    worlds,
    // As csv or jsonl only.
    counts,
};

class ResultWriter final : public RowSink {
public:
    ResultWriter(Output output, Format format, Listing listing);

    // Throws if the format would have to hold more than it can.
    void refuseToHold(u64 seeds) const;

    void addSeeds(Position at, std::span<const u64> seeds) override;
    void addCount(Position at, u64 count, u64 firstSeed) override;

    void flush() override;
    void finish() override;

    // Such as " (21 worlds)", if worlds are listed.
    std::string worldsNote() const;

private:
    template <class Seed>
    void list(Position at, std::span<const Seed> seeds);
    void flushIfLarge();

    Output output_;
    Format format_;
    Listing listing_;
    u64 worlds_ = 0;
    std::string text_;
    std::vector<i64> held_;
};

}  // namespace slime
