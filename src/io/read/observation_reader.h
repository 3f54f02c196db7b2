// Files of observed chunks: SeedInfo JSON, pruby's chunk list, or any position file.
#pragma once

#include "core/observations.h"
#include "io/read/position_reader.h"

namespace slime {

// Chunks as one file lists them.
struct ListedChunks {
    std::string file;
    PositionList list;
};

struct ObservationFile {
    // As listed, so a chunk may come twice.
    Observations seen;
    // The file says that the world was not rolled at random.
    bool seedWasTyped = false;
    std::optional<i64> hashedSeed = {};
    std::vector<ListedChunks> listings = {};
    std::vector<std::string> notes = {};

    // Such as "seen.txt:7: block 4903,-9507", in the units of that line.
    std::string nameOf(Position chunk) const;
};

// "-" is standard input. For nameOf, the options keep lines and blocks. Throws as readPositions
// does.
ObservationFile readObservations(const std::string& path, const ReadOptions& options);
ObservationFile readObservations(LineReader& file, const ReadOptions& options);

// chunk_list.cpp
bool isChunkListMarker(std::string_view line);
// An entry, or "require N".
bool isChunkListLine(std::string_view line);

ObservationFile readChunkList(LineReader& file, const ReadOptions& options);

// seed_info.cpp. This is for the text of a JSON object.
bool isSeedInfo(std::string_view text);

// `firstLine` is the line that was last read, and starts the object.
ObservationFile readSeedInfo(LineReader& file, std::string_view firstLine,
                             const ReadOptions& options);

}  // namespace slime
