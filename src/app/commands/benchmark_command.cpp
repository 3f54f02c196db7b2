#include "api/checks.h"
#include "app/commands/commands.h"
#include "core/stopwatch.h"
#include "measure/benchmark.h"
#include "measure/comparison.h"
#include "measure/findings.h"

namespace slime {
namespace {

struct BenchmarkOptions {
    CommonOptions common;
    Typed file;
    Typed repeats;
};

ExitStatus benchmarkCommand(const CommonOptions& options, const std::string& file,
                            const Typed& repeats) {
    constexpr i64 kMaxRepeats = 1'000'000;
    std::optional<u32> rounds;
    if (repeats) rounds = u32(integerOption("REPEATS", *repeats, 1, kMaxRepeats));
    const Kernels kernels = options.forcedKernels();
    const Pipeline forced = pipelineWith(kernels, false);
    const DrawnPattern drawn = options.drawnPattern();
    requireSlimeCell(drawn);
    const std::vector<Position> positions = options.positionsIn({&file, 1}, kMaxComparedPositions);

    Console console;
    const Stopwatch startUp;
    const Devices devices =
        Context(options.deviceChoice()).devices(DevicesWanted::oneDevice, kernels, console);
    const BenchmarkRecord record = runBenchmark(
        *devices.front(),
        {drawn, {positions}, rounds, startUp.ms(), forced, !options.noGraph, options.rule()},
        standardOutput(), console);
    if (!record.modesAgree) fail("the modes do not agree");
    if (stderrIsTerminal()) noteTable(tableOf(record) + '\n');
    noteTable(speedTableOf(record));
    note("All four modes agree: {} at {}, on {}.",
         counted(record.matches.size(), "match", "matches"),
         counted(record.positions, "position", "positions"), record.device);
    return ExitStatus::complete;
}

}  // namespace

void addBenchmark(const Command& program, std::function<void(const Typed& file)> checkFile) {
    const auto asked = std::make_shared<BenchmarkOptions>();
    program.value("FILE", asked->file, "", "Positions: x z pairs, in chunks").isPath();
    program.value("REPEATS", asked->repeats, "", "Timed rounds (default: until the times settle)");
    addCommonOptions(program, asked->common);
    addGraphOption(program, asked->common);
    program.examples({"data/positions.txt 5"});
    program.runs([asked, checkFile = std::move(checkFile)] {
        checkFile(asked->file);
        return benchmarkCommand(asked->common, asked->file.value_or(""), asked->repeats);
    });
}

}  // namespace slime
