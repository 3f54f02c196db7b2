#include "io/journal/journal.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <array>
#include <random>

#include "io/write/output.h"

namespace slime {

std::string newWorkerName() {
    std::array<char, 65> host{};
    gethostname(host.data(), host.size() - 1);
    std::random_device random;
    return fmt::format("{}-{}-{:08x}{:08x}", host.data(), getpid(), random(), random());
}

// Some network file systems refuse this, and have no need of it.
void syncDirectory(const std::filesystem::path& directory) {
    const int descriptor = open(directory.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) failOn("open", directory.string());
    fsync(descriptor);
    close(descriptor);
}

Journal::Journal(const std::filesystem::path& directory, u64 key)
    : path_(directory / (newWorkerName() += kJournalExtension)), key_(key) {}

Journal::~Journal() {
    if (descriptor_ >= 0) close(descriptor_);
}

void Journal::addSeeds(Position at, std::span<const u64> seeds) {
    constexpr size_t kSeedsPerRecord = 4096;
    for (size_t first = 0; first < seeds.size(); first += kSeedsPerRecord) {
        const std::span part =
            seeds.subspan(first, std::min(kSeedsPerRecord, seeds.size() - first));
        addRow(fmt::format("seeds {} {} {}", at.x, at.z, fmt::join(part, " ")));
    }
}

void Journal::addCount(Position at, u64 count, u64 firstSeed) {
    addRow(fmt::format("count {} {} {} {}", at.x, at.z, count, firstSeed));
}

void Journal::endUnit(const UnitTally& tally) {
    // Most units have no rows, and this makes their checksum 0.
    const u64 checksum = std::exchange(rowsChecksum_, kEmptyChecksum) ^ kEmptyChecksum;
    addRecord(fmt::format("unit {} {} {} {} {} {}", tally.unit, tally.positions, tally.jobs,
                          tally.matches, tally.microseconds, checksum));
}

void Journal::addRow(std::string_view record) {
    rowsChecksum_ = checksumOf(record, rowsChecksum_);
    addRecord(record);
}

void Journal::addRecord(std::string_view record) {
    constexpr size_t kMostUnwritten = size_t{1} << 20;
    unwritten_ += fmt::format("{:016x} {}\n", checksumOf(record, key_), record);
    if (unwritten_.size() > kMostUnwritten) write();
}

void Journal::write() {
    if (unwritten_.empty() || hasFailed_) return;
    if (descriptor_ < 0) {
        descriptor_ = open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor_ < 0) failOn("write to", path_.string());
        syncDirectory(path_.parent_path());
    }
    // After a failure the journal ends with a torn record, and nothing may follow it.
    hasFailed_ = true;
    Output(descriptor_, path_.string()).write(unwritten_);
    hasFailed_ = false;
    unwritten_.clear();
    sinceWrite_.lapMs();
}

void Journal::flush() {
    constexpr double kSyncEveryMs = 5000;
    constexpr double kWriteEveryMs = 100;
    if (sinceSync_.ms() >= kSyncEveryMs) return finish();
    if (descriptor_ < 0 || sinceWrite_.ms() >= kWriteEveryMs) write();
}

void Journal::finish() {
    write();
    if (descriptor_ >= 0 && fsync(descriptor_) != 0) failOn("write to", path_.string());
    sinceSync_.lapMs();
}

}  // namespace slime
