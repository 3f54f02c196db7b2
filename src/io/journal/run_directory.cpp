#include "io/journal/run_directory.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/journal/journal.h"
#include "io/text/messages.h"
#include "io/write/output_file.h"

namespace slime {
namespace {

namespace fs = std::filesystem;

fs::path manifestIn(const fs::path& directory) { return directory / "manifest.json"; }

std::vector<fs::path> journalsIn(const fs::path& directory) {
    std::error_code error;
    std::vector<fs::path> journals;
    for (const fs::directory_entry& entry : fs::directory_iterator(directory, error))
        if (entry.path().extension() == kJournalExtension) journals.push_back(entry.path());
    if (error) throw std::system_error(error, "cannot read " + directory.string());
    std::ranges::sort(journals);
    return journals;
}

Manifest manifestOf(const fs::path& directory) {
    std::error_code unknown;
    if (!fs::exists(manifestIn(directory), unknown) && !unknown)
        fail("{} is no run directory: it has no manifest.json", directory.string());
    return readManifest(manifestIn(directory));
}

void refuseOtherQuery(const fs::path& directory, const Manifest& wanted) {
    const Manifest found = manifestOf(directory);
    if (found.key() == wanted.key()) return;
    if (found.describe() == wanted.describe())
        fail("{} has the same query, cut into other units", directory.string());
    fail("{} is for another query: {}, and not {}", directory.string(), found.describe(),
         wanted.describe());
}

// Whose journals these are shows in their checksums.
void refuseOtherJournals(const fs::path& directory, std::span<const fs::path> journals,
                         JournalKeys keys) {
    bool anyFits = false;
    u64 others = 0;
    for (const fs::path& journal : journals)
        others += scanJournal(journal, keys, [&](const StoredUnit&) { anyFits = true; }).records;
    if (others != 0 && !anyFits)
        fail("{} has no manifest.json, and its journals are for another query", directory.string());
}

}  // namespace

void makeDirectory(const fs::path& directory) {
    std::error_code error;
    fs::create_directories(directory, error);
    if (error)
        throw std::system_error(error,
                                fmt::format("cannot make the directory {:?}", directory.string()));
}

bool hasNameOfRunFile(const fs::path& file) {
    return isSameFile(file, manifestIn(file.parent_path())) ||
           file.extension() == kJournalExtension;
}

std::optional<Manifest> storedManifest(const fs::path& directory) {
    try {
        return manifestOf(directory);
    } catch (const std::runtime_error&) {
        return std::nullopt;
    }
}

// Shards may race here. They write the same bytes, and each file appears whole or not at all.
void claimRunDirectory(const fs::path& directory, const Manifest& manifest) {
    makeDirectory(directory);
    const std::vector<fs::path> journals = journalsIn(directory);
    if (!fs::exists(manifestIn(directory))) {
        refuseOtherJournals(directory, journals, manifest.journalKeys());
        OutputFile draft((directory / newWorkerName()).string(), Replace::nothing);
        draft.output().write(manifest.json());
        draft.commit();
        renameFile(draft.currentPath(), manifestIn(directory));
        syncDirectory(directory);
    }
    refuseOtherQuery(directory, manifest);
}

StoredRun::StoredRun(std::span<const std::string> directories)
    : manifest_(manifestOf(directories.front())),
      keys_(manifest_.journalKeys()),
      units_(manifest_.units()) {
    for (const std::string& directory : directories) refuseOtherQuery(directory, manifest_);
    for (const std::string& directory : directories)
        for (const fs::path& journal : journalsIn(directory)) readJournal(journal);
}

void StoredRun::readJournal(const fs::path& path) {
    journals_.push_back(path);
    const bool rowsVary = manifest_.getOr("rows_vary", false);
    const Damage damage = scanJournal(path, keys_, [&](const StoredUnit& found) {
        std::optional<Source>& known = units_.at(found.number);
        if (!known) {
            known = {found, journals_.size() - 1};
            total_.add(found.tally);
        } else if (!rowsVary && (known->stored.rowsChecksum != found.rowsChecksum ||
                                 known->stored.tally.jobs != found.tally.jobs)) {
            fail(
                "{} and {} disagree on unit {}, so a device is at fault: remove both "
                "journals, and their units are done again",
                journals_[known->journal].string(), path.string(), found.number);
        }
    });
    if (damage.records == 0) return;
    damageNotes_.push_back(fmt::format(
        "{} has {} (the first in line {}); a unit that depends on one is not counted as done",
        path.string(), counted(damage.records, "damaged record", "damaged records"),
        damage.firstLine));
}

const Tally* StoredRun::tallyOf(u32 unit) const {
    const std::optional<Source>& source = units_[unit];
    return source ? &source->stored.tally : nullptr;
}

void StoredRun::replay(u32 unit, RowSink& sink) const {
    const std::optional<Source>& source = units_[unit];
    if (source && source->stored.tally.matches != 0)
        replayRows(journals_[source->journal], keys_, source->stored, sink);
}

}  // namespace slime
