// One worker's append-only record of finished units. docs/long-runs.md has the format.
#pragma once

#include <filesystem>
#include <string>

#include "core/stopwatch.h"
#include "io/journal/checksum.h"
#include "io/journal/row_sink.h"

namespace slime {

constexpr std::string_view kJournalExtension = ".journal";

// A name that no other worker has had or will have, on any machine.
std::string newWorkerName();

// So that a file that was just made or renamed in it outlives a power cut.
void syncDirectory(const std::filesystem::path& directory);

// It only ever writes to a file that it has made itself, so it needs no lock.
class Journal final : public UnitSink {
public:
    // The file is made with the first record.
    Journal(const std::filesystem::path& directory, u64 key);
    Journal(const Journal&) = delete;
    Journal& operator=(const Journal&) = delete;
    ~Journal() override;

    void addSeeds(Position at, std::span<const u64> seeds) override;
    void addCount(Position at, u64 count, u64 firstSeed) override;
    void endUnit(const UnitTally& tally) override;

    // Writes up to ten times a second, and waits for the disk every few seconds.
    void flush() override;
    void finish() override;

private:
    void addRow(std::string_view record);
    void addRecord(std::string_view record);
    void write();

    std::filesystem::path path_;
    u64 key_;
    int descriptor_ = -1;
    bool hasFailed_ = false;
    std::string unwritten_;
    u64 rowsChecksum_ = kEmptyChecksum;
    Stopwatch sinceWrite_;
    Stopwatch sinceSync_;
};

}  // namespace slime
