#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "app/commands/commands.h"
#include "app/options/devices.h"
#include "io/text/messages.h"
#include "run/stop_guard.h"
#include "tasks/crack/crack_report.h"

namespace slime {
namespace {

struct CrackOptions {
    std::string file;
    Typed errors;
    std::vector<std::string> notSlimeFiles;
    Typed notSlimeErrors;
    bool worlds = false;
};

std::pair<i32, i32> chunkOrder(Position chunk) { return {chunk.x, chunk.z}; }

void sortAndDropRepeats(std::vector<Position>& chunks, std::string_view kind) {
    std::ranges::sort(chunks, {}, chunkOrder);
    const auto repeats = std::ranges::unique(chunks);
    if (repeats.empty()) return;
    note("Note: each {} chunk counts once, so {} dropped.", kind,
         counted(repeats.size(), "repeat is", "repeats are"));
    chunks.erase(repeats.begin(), repeats.end());
}

void refuseContradictions(const Observations& seen) {
    std::vector<Position> both;
    std::ranges::set_intersection(seen.slime.chunks, seen.notSlime.chunks, std::back_inserter(both),
                                  {}, chunkOrder, chunkOrder);
    if (both.size() <= seen.slime.errors + seen.notSlime.errors) return;
    fail("chunk {},{}{} listed both as slime and as not slime", both[0].x, both[0].z,
         both.size() == 1 ? " is" : fmt::format(" and {} more are", withCommas(both.size() - 1)));
}

ObservationFile gatherObservations(const CommonOptions& options, const CrackOptions& asked) {
    if (std::ranges::count(asked.notSlimeFiles, "-") + (asked.file == "-" ? 1 : 0) > 1)
        fail("only one file can be standard input");
    ReadOptions reading = options.readOptions(Wanted::positions);
    reading.maxPositions = kMaxObservedChunks;
    ObservationFile observed = readObservations(asked.file, reading);
    printNotes(observed.notes);
    auto& [slime, notSlime] = observed.seen;
    std::ranges::copy(options.positionsIn(asked.notSlimeFiles, kMaxObservedChunks),
                      std::back_inserter(notSlime.chunks));
    if (asked.errors)
        slime.errors = u32(integerOption("--errors", *asked.errors, 0, kMaxObservationErrors));
    if (asked.notSlimeErrors) {
        notSlime.errors = u32(
            integerOption("--not-slime-errors", *asked.notSlimeErrors, 0, kMaxObservationErrors));
    }
    sortAndDropRepeats(slime.chunks, "slime");
    sortAndDropRepeats(notSlime.chunks, "not-slime");
    refuseContradictions(observed.seen);
    return observed;
}

ExitStatus crackCommand(const CommonOptions& options, const CrackOptions& asked) {
    const Pipeline pipeline = options.pipeline(false);
    const ObservationFile observed = gatherObservations(options, asked);
    const Cover cover = chooseCover(observed.seen);
    const CrackQuery query{observed.seen, cover, pipeline, options.rule()};
    const Devices devices = openDevices(options, DevicesWanted::oneDevice);
    Stop stop;
    const StopGuard guard(stop, Output::standard());
    const Cracked cracked = crack(*devices.front(), query, stop);
    reportCrack(observed, query.rule, cracked, asked.worlds, devices.front()->info().device,
                Output::standard());
    return cracked.isComplete ? ExitStatus::complete : ExitStatus::incomplete;
}

}  // namespace

void addCrackCommand(const Command& program, CommonOptions& options) {
    const auto asked = std::make_shared<CrackOptions>();
    const Command command =
        program.addCommand("crack", "List every seed that fits the slime chunks that you saw");
    command.value("FILE", asked->file, "", "Slime chunks: positions, SeedInfo JSON or pruby's list")
        .required();
    command.value("--errors", asked->errors, "K",
                  "Up to K of them may be wrong (default: as FILE says, or 0)");
    command.values("--not-slime", asked->notSlimeFiles, "F", "Chunks known not to be slime");
    command.value("--not-slime-errors", asked->notSlimeErrors, "K",
                  "Up to K of those may be wrong");
    command.flag("--full-seeds,--worlds", asked->worlds,
                 "List the 64-bit seeds that a blank seed box can roll");
    addRuleOption(command, options);
    addReaderOptions(command, options);
    addDeviceOptions(command, options);
    addKernelOptions(command, options);
    command.examples(
        {"crack data/seen-slime.txt", "crack data/seen-slime.txt --errors 2 --full-seeds"});
    command.runs([&options, asked] { return crackCommand(options, *asked); });
}

}  // namespace slime
