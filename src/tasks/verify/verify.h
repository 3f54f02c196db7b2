// `verify`: which rows of a list are wrong, and which seeds it lacks.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/stop.h"
#include "io/write/output.h"
#include "run/observer.h"
#include "tasks/solve/solve_query.h"
#include "tasks/verify/claims.h"

namespace slime {

// Has a seed and a position for every row, or one of either for all of them.
struct ListedRows {
    // Empty if the one row comes from the command line.
    std::string source;
    PositionList list;
    size_t rows;
    Claims claims = {};
    // Whatever each of them says.
    bool areOfBedrock = false;

    i64 seed(size_t row) const { return list.seeds[list.seeds.size() == rows ? row : 0]; }
    Position at(size_t row) const {
        return list.positions[list.positions.size() == rows ? row : 0];
    }
    // Such as "seed 1234".
    std::string nameOfWorld(size_t row) const;
    std::vector<Position> positionsClaiming(size_t pattern) const;
};

struct CheckedRows {
    u64 checked = 0;
    u64 wrong = 0;
};

// Says what is wrong with a row, if anything.
using RowCheck = std::function<std::optional<std::string>(size_t row)>;

// Writes a line for each wrong row.
CheckedRows reportWrongRows(const ListedRows& listed, const RowCheck& faultOf, Observer& observer,
                            const Stop& stop, Output& lines);

struct Gaps {
    u64 missingSeeds = 0;
    bool isComplete = true;
};

constexpr double kMaxAuditedMatches = 100'000'000;

// Solves the query, which has one of the list's patterns and the positions that claim it, and
// writes a line for each seed that the list lacks there. Only the low 48 bits count, unless
// `asWorlds` asks for every world that the game can roll.
Gaps reportMissingSeeds(const ListedRows& listed, size_t pattern, const SolveQuery& query,
                        bool asWorlds, Devices devices, Observer& observer, Stop& stop,
                        Output& lines);

}  // namespace slime
