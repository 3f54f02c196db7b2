// A run directory is a manifest and any number of journals. A StoredRun is what some of them hold.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "io/journal/journal_reader.h"
#include "io/journal/manifest.h"

namespace slime {

void makeDirectory(const std::filesystem::path& directory);

// That of a manifest or of a journal.
bool hasNameOfRunFile(const std::filesystem::path& file);
// Nothing unless it has a sound one.
std::optional<Manifest> storedManifest(const std::filesystem::path& directory);

// Makes the directory if need be. Refuses, without a change, one that is for something else.
void claimRunDirectory(const std::filesystem::path& directory, const Manifest& manifest);

class StoredRun {
public:
    // Throws if the directories are for different queries, or two journals disagree on a unit.
    explicit StoredRun(std::span<const std::string> directories);

    const Manifest& manifest() const { return manifest_; }
    const std::vector<std::filesystem::path>& journals() const { return journals_; }
    // One for each journal that has any.
    const std::vector<std::string>& damageNotes() const { return damageNotes_; }

    // Null if it is not done.
    const Tally* tallyOf(u32 unit) const;
    // Each unit counts once, however many workers have done it.
    const Tally& total() const { return total_; }
    u32 unitsDone(u32 amongTheFirst = kMaxUnits) const {
        return u32(std::count_if(units_.begin(),
                                 units_.begin() + std::min<i64>(amongTheFirst, std::ssize(units_)),
                                 [](const auto& source) { return source.has_value(); }));
    }

    void replay(u32 unit, RowSink& sink) const;

private:
    struct Source {
        StoredUnit stored;
        size_t journal;
    };

    void readJournal(const std::filesystem::path& path);

    Manifest manifest_;
    JournalKeys keys_;
    std::vector<std::filesystem::path> journals_;
    std::vector<std::string> damageNotes_;
    std::vector<std::optional<Source>> units_;
    Tally total_;
};

}  // namespace slime
