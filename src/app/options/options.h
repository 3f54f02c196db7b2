// The command line as it was typed, and the values that it stands for.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/api.h"
#include "api/typed.h"
#include "io/read/position_reader.h"

namespace slime {

// Each command has its own, and takes those that it uses.
struct CommonOptions {
    std::string backend = "auto";
    Typed threads;
    Typed devices;
    Typed pattern;
    Typed patternFile;
    Typed text;
    Typed margin;
    Typed columns;
    Typed slimeSeed;
    std::vector<std::string> kernels;
    bool noGraph = false;
    bool blocks = false;
    bool noAvx512 = false;
    // For the readers.
    bool isForEarlierRun = false;
    const Stop* stop = nullptr;
    decltype(ReadOptions::onLongList) onLongList;

    Units units() const { return blocks ? Units::blocks : Units::chunks; }
    u32 threadCount() const;
    // This also applies --no-avx512, which holds for the whole process.
    DeviceChoice deviceChoice() const;
    SlimeRule rule(const WorldChoice& choice = {}) const { return ruleOption(slimeSeed, choice); }
    bool namesPattern() const { return pattern || patternFile || text || margin; }
    DrawnPattern drawnPattern(const RunOptions& run = {}) const;
    // Those that --kernel names.
    Kernels forcedKernels() const;
    Kernels forcedOrAllKernels() const { return kernels.empty() ? allKernels() : forcedKernels(); }
    // Prints the reader's notes.
    std::vector<Position> positionsIn(std::span<const std::string> paths, u64 maxPositions) const;
    // The same, with all that is known of the rows.
    static PositionList listIn(std::span<const std::string> paths, const ReadOptions& options);
    // With the units and the columns that were asked for.
    ReadOptions readOptions(Wanted wanted) const;
};

}  // namespace slime
