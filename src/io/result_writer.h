// The formats of `solve`.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/output.h"
#include "search/position.h"

namespace slime {

enum class Format : u8 { csv, jsonl, seeds, json };

// These two list distinct seeds in ascending order, so they hold them all until the end.
constexpr bool holdsSeeds(Format format) {
    return format == Format::seeds || format == Format::json;
}
constexpr u64 kMaxHeldSeeds = 250'000'000;

class ResultWriter {
public:
    // Counts come as csv or jsonl only.
    ResultWriter(Output output, Format format, bool counts);

    void addSeeds(Position at, std::span<const u64> seeds);
    void addCount(Position at, u64 count, u64 firstSeed);

    void flush();
    void finish();

private:
    void flushIfLarge();

    Output output_;
    Format format_;
    std::string text_;
    std::vector<u64> held_;
};

}  // namespace slime
