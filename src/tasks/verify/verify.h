// `verify`: which rows of a list are wrong, and which seeds it lacks.
#pragma once

#include <atomic>
#include <string>

#include "io/read/position_reader.h"
#include "io/write/line_batch.h"
#include "search/solve/seed_solver.h"

namespace slime {

// Has a seed and a position for every row, or one of either for all of them.
struct ListedRows {
    // Empty if the one row comes from the command line.
    std::string source;
    PositionList list;
    size_t rows;

    i64 seed(size_t row) const { return list.seeds[list.seeds.size() == rows ? row : 0]; }
    Position at(size_t row) const {
        return list.positions[list.positions.size() == rows ? row : 0];
    }
};

// Asks the reference alone. Writes a line for each wrong row, and returns how many.
u64 reportWrongRows(const ListedRows& listed, const Pattern& pattern, LineBatch& lines);

struct Gaps {
    u64 positions = 0;
    u64 missingSeeds = 0;
    bool isComplete = true;
};

constexpr double kMaxAuditedMatches = 100'000'000;

// Solves the list's positions, and writes a line for each seed that it lacks there. Only the low 48
// bits count, unless `asWorlds` asks for every world that the game can roll.
Gaps reportMissingSeeds(const ListedRows& listed, const Pattern& pattern, bool asWorlds,
                        Backend& backend, const Pipeline& pipeline, const std::atomic<bool>& stop,
                        LineBatch& lines);

}  // namespace slime
