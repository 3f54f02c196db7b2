// One worker's append-only record of finished units. docs/reference/long-runs.md has the format.
#pragma once

#include "core/stopwatch.h"
#include "io/journal/checksum.h"
#include "io/journal/row_sink.h"
#include "io/write/output.h"

namespace slime {

constexpr std::string_view kJournalExtension = ".journal";

// A name that no other worker has had or will have, on any machine.
std::string newWorkerName();

// It only ever writes to a file that it has made itself, so it needs no lock.
class Journal final : public UnitSink {
public:
    // The file is made with the first record.
    Journal(std::filesystem::path directory, u64 key)
        : directory_(std::move(directory)), key_(key) {}

    void add(const Row& row) override;
    void endUnit(u32 unit, const Tally& tally) override;
    // Writes up to ten times a second, and waits for the disk every few seconds.
    void flush() override;
    void release() override;

private:
    void addRecord(std::string_view record);

    std::filesystem::path directory_;
    u64 key_;
    std::optional<Output> output_;
    u64 rowsChecksum_ = kEmptyChecksum;
    std::optional<Stopwatch> sinceWrite_;
    Stopwatch sinceSync_;
};

}  // namespace slime
