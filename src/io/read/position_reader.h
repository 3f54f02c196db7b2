// Files of positions, of seeds or of both, as in docs/reference/file-formats.md.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/position.h"
#include "core/stop.h"
#include "io/read/header.h"
#include "io/text/line_reader.h"
#include "io/text/numbers.h"
#include "world/cells.h"

namespace slime {

struct PositionList;

struct ReadOptions {
    Units units = Units::chunks;
    std::optional<ColumnChoice> columns = {};
    u64 maxPositions = 100'000'000;
    Wanted wanted = Wanted::positions;
    bool keepsLines = false;
    bool readsResults = false;
    bool keepsBlocks = false;
    // Each row is a block, with its y between x and z.
    bool readsY = false;
    // A row that names another seed is an error, even if no seed is wanted.
    std::optional<i64> seedOfSave = {};
    // Else a file needs a row, or if it has seeds, at least a header or an empty JSON array.
    bool mayBeEmpty = false;
    // It must get the rows that a run directory of format 2 was made for.
    bool isForEarlierRun = false;
    // Once it is set, a long file throws StoppedEarly.
    const Stop* stop = nullptr;
    u32 threads = 1;
    // Now and then in a long file, with the rows so far and a guess at their final number.
    std::function<void(const PositionList&, u64 rows)> onLongList = {};
};

// Each of the first three has an entry for every row, or is empty because it is not wanted.
struct PositionList {
    std::vector<Position> positions;
    std::vector<i64> seeds;
    std::vector<u64> lines;
    // With `keepsBlocks`: each row as "x,z" if it was in blocks, and else empty.
    std::vector<std::string> typedBlocks;
    // With `readsY`.
    std::vector<world::Point3> blocks;
    // The rows that the file says are not slime, in ascending order.
    std::vector<size_t> notSlimeRows;
    // With `keepsLines`: the rows that have each value of a pattern column.
    std::map<std::string, std::vector<size_t>> rowsOfPattern;
    // With `readsResults`: the figures of the rows that have a farm's columns,
    std::vector<FarmFigures> farms;
    // the sizes of those that are clusters,
    std::vector<i64> clusterSizes;
    // the third value of each row of three without a header,
    std::vector<i64> unnamedCounts;
    // and each row from which on the settings are others.
    std::map<size_t, RowSettings> settingsFrom = {{0, {}}};
    // What the reader had to assume, for the user to see.
    std::vector<std::string> notes;

    const RowSettings& settingsOf(size_t row) const {
        return std::prev(settingsFrom.upper_bound(row))->second;
    }
};

// Throws BadText.
world::Point3 parseBlock(std::string_view x, std::string_view y, std::string_view z);

// Appends the file's positions. "-" is standard input. A row that cannot be read, or a file without
// positions, is a std::runtime_error that says where and why.
void readPositions(const std::string& path, const ReadOptions& options, PositionList& list);
void readPositions(LineReader& file, const ReadOptions& options, PositionList& list);

}  // namespace slime
