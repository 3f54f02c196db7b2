#include "io/journal/journal.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <random>
#include <utility>

#include "platform/process.h"

namespace slime {

std::string newWorkerName() {
    std::random_device random;
    return fmt::format("{}-{:08x}{:08x}", hostAndProcess(), random(), random());
}

void Journal::add(const Row& row) {
    const std::string record = fmt::format("{} {}", row.kind, fmt::join(row.numbers, " "));
    rowsChecksum_ = checksumOf(record, rowsChecksum_);
    addRecord(record);
}

void Journal::endUnit(u32 unit, const Tally& tally) {
    // Most units have no rows, and this makes their checksum 0.
    const u64 checksum = std::exchange(rowsChecksum_, kEmptyChecksum) ^ kEmptyChecksum;
    addRecord(fmt::format("unit {} {} {} {} {} {}", unit, tally.positions, tally.jobs,
                          tally.matches, tally.microseconds, checksum));
}

void Journal::addRecord(std::string_view record) {
    if (!output_) {
        output_.emplace(
            File::createNew((directory_ / (newWorkerName() += kJournalExtension)).string()));
        syncDirectory(directory_);
    }
    output_->add(fmt::format("{:016x} {}\n", checksumOf(record, key_), record));
}

void Journal::flush() {
    constexpr double kSyncEveryMs = 5000;
    constexpr double kWriteEveryMs = 100;
    if (sinceSync_.ms() >= kSyncEveryMs) return release();
    if (!output_ || (sinceWrite_ && sinceWrite_->ms() < kWriteEveryMs)) return;
    output_->flush();
    sinceWrite_.emplace();
}

void Journal::release() {
    if (!output_) return;
    output_->flush();
    output_->file()->sync();
    sinceSync_.lapMs();
}

}  // namespace slime
