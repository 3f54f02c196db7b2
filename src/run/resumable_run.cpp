#include "run/resumable_run.h"

#include <fmt/format.h>

#include <deque>

#include "io/journal/journal.h"
#include "io/text/messages.h"
#include "platform/stop.h"
#include "run/merge.h"

namespace slime {
namespace {

// Adds those that are done to the totals.
std::vector<u32> unitsLeft(const ResumableSolve& asked, Totals& done) {
    const StoredRun stored({&asked.directory, 1});
    printNotes(stored.damageNotes());
    const std::vector<u32> own = unitsOf(asked.manifest.plan, asked.shard.value_or(Shard{}));
    std::vector<u32> left;
    for (const u32 unit : own) {
        const UnitTally* tally = stored.tallyOf(unit);
        tally == nullptr ? left.push_back(unit) : done.add(*tally);
    }
    if (left.size() != own.size()) {
        note(fmt::format("Resuming: {} of {} done already.", withCommas(own.size() - left.size()),
                         counted(own.size(), "unit", "units")));
    }
    return left;
}

}  // namespace

Solved solveResumably(Solving& solving, const ResumableSolve& asked, Destination& destination,
                      const std::atomic<bool>& stop) {
    claimRunDirectory(asked.directory, asked.manifest);
    Totals earlier;
    const std::vector<u32> left = unitsLeft(asked, earlier);
    solving.announce(double(left.size()) / asked.manifest.plan.units);

    std::deque<Journal> journals;
    std::vector<UnitSink*> sinks(solving.workerCount());
    for (UnitSink*& sink : sinks)
        sink = &journals.emplace_back(asked.directory, asked.manifest.key());
    Totals totals = solving.searchUnits(left, sinks, stop);
    totals.add({.positions = earlier.positions, .jobs = earlier.jobs, .matches = earlier.matches});
    if (!totals.isComplete || asked.shard) {
        return {totals, fmt::format("{} kept in {}", counted(totals.matches, "match", "matches"),
                                    asked.directory)};
    }

    // Or a run in slices of time might never get to print.
    liftTimeLimit();
    const StoredRun stored({&asked.directory, 1});
    if (!stored.isWhole())
        throw std::runtime_error(
            fmt::format("{} changed during the run. {}", asked.directory, describeGaps(stored)));
    totals.isComplete = writeResult(stored, destination.open(), stop);
    return {totals, destination.close(totals.isComplete, totals.matches)};
}

}  // namespace slime
