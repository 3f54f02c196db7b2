#include "app/commands/commands.h"
#include "app/options/crack_options.h"
#include "app/options/devices.h"
#include "app/options/output_paths.h"
#include "io/text/messages.h"
#include "run/stop_guard.h"
#include "tasks/crack/crack_advice.h"
#include "tasks/crack/crack_report.h"
#include "tasks/crack/seed_hash.h"

namespace slime {
namespace {

// With the errors that the case allows now. The device is opened once a search is known to start.
CrackOutcome findSeeds(const CommonOptions& options, const CrackCase& asked, Devices& devices,
                       Stop& stop) {
    const Observations& seen = asked.observed.seen;
    CrackOutcome outcome{};
    if (asked.candidates) {
        outcome.fits = fitsAmong(*asked.candidates, seen, asked.rule, stop);
        outcome.means = "among " + counted(asked.candidates->size(), "candidate", "candidates");
    } else {
        const CrackQuery query{seen, chooseCover(seen), options.pipeline(false), asked.rule};
        if (devices.empty()) devices = openDevices(options, DevicesWanted::oneDevice);
        outcome.fits = crack(*devices.front(), query, stop);
        outcome.means = "on " + devices.front()->info().device;
    }
    if (asked.hashedSeed)
        outcome.withHash =
            seedsWithHash(outcome.fits.seeds, *asked.hashedSeed, options.threadCount(), stop);
    return outcome;
}

CrackOutcome findSeedsAndErrors(const CommonOptions& options, CrackCase& asked, Stop& stop) {
    ObservedChunks& slime = asked.observed.seen.slime;
    Devices devices;
    for (;; ++slime.errors) {
        CrackOutcome outcome = findSeeds(options, asked, devices, stop);
        const bool mayAllowMore =
            slime.errors < std::min<u64>(slime.chunks.size(), kMaxObservationErrors);
        if (!asked.findsErrors || !mayAllowMore || !outcome.isComplete() ||
            !outcome.last().seeds.empty())
            return outcome;
        if (!asked.candidates)
            note("No seed fits with {}.", counted(slime.errors, "error", "errors"));
    }
}

ExitStatus crackCommand(const CommonOptions& options, const CrackOptions& typed) {
    CrackCase asked = typed.readCase(options);
    std::optional<OutputFile> file;
    if (typed.result.output)
        file.emplace(*typed.result.output,
                     typed.result.force ? Replace::anything : Replace::nothing);
    Output& output = file ? file->output() : Output::standard();
    Stop stop;
    const StopGuard guard(stop, output);
    CrackOutcome outcome = findSeedsAndErrors(options, asked, stop);
    const std::optional<i64> hash = asked.observed.hashedSeed;
    const bool looksUpHash = hash && !asked.hashedSeed && !outcome.fits.seeds.empty();
    if (looksUpHash)
        outcome.namedWorld =
            likelySeedWithHash(outcome.fits.seeds, *hash, options.threadCount(), stop);
    reportCrack(asked, outcome, output);
    if (looksUpHash && !outcome.namedWorld)
        note(
            "No seed that was tried has the file's worldSeedHash. --hashed-seed={} tries them all.",
            *hash);
    if (file) outcome.isComplete() ? file->commit() : file->keep();
    return outcome.isComplete() ? ExitStatus::complete : ExitStatus::incomplete;
}

}  // namespace

void addCrackCommand(const Command& program, CommonOptions& options) {
    const auto typed = std::make_shared<CrackOptions>();
    const Command command =
        program.addCommand("crack", "List every seed that fits the slime chunks that you saw");
    typed->addTo(command, options);
    command.examples({"crack data/seen-slime.txt",
                      "crack data/seen-slime.txt --errors auto --full-seeds",
                      "crack data/seen-slime.txt --suggest 10"});
    command.runs([&options, typed, command] {
        if (!typed->result.format) typed->result.format = typed->suggest ? "csv" : "seeds";
        checkOutputPath(typed->result, command.given(), {});
        return crackCommand(options, *typed);
    });
}

}  // namespace slime
