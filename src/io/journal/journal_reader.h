// Reads a journal that may be damaged, cut short, or still growing.
#pragma once

#include <filesystem>
#include <functional>

#include "io/journal/checksum.h"
#include "io/journal/row_sink.h"

namespace slime {

struct StoredUnit {
    u32 number;
    Tally tally;
    u64 rowsChecksum;
    // Where its records start in the journal.
    u64 offset;
};

struct Damage {
    u64 records = 0;
    u64 firstLine = 0;
};

// Calls `found` for each unit whose records are all intact. A last line without its end is no
// damage.
Damage scanJournal(const std::filesystem::path& path, JournalKeys keys,
                   const std::function<void(const StoredUnit&)>& found);

// Throws if the records are no longer what the scan saw.
void replayRows(const std::filesystem::path& path, JournalKeys keys, const StoredUnit& unit,
                RowSink& sink);

}  // namespace slime
