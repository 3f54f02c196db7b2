#include "app/commands/commands.h"
#include "gpu_device.h"
#include "io/text/messages.h"
#include "io/write/json.h"
#include "io/write/output.h"
#include "measure/findings.h"
#include "measure/kernel_bench.h"
#include "measure/statistics.h"

namespace slime {
namespace {

constexpr u32 kPipelineRuns = 201;

struct GraphOptions {
    CommonOptions common;
    Typed kernels;
    Typed iterations;
    Typed syncInterval;
    Typed arraySize;
    Typed progressInterval;
};

std::string_view wayOf(bool replay) { return replay ? "graph" : "direct"; }

bool reportLaunches(u32 device, const gpu::LaunchTrial& trial, u32 progressInterval, bool replay) {
    const gpu::LaunchCost cost = gpu::measureLaunches(device, trial, replay, [&](u32 iteration) {
        if (progressInterval == 0 || iteration % progressInterval != 0) return;
        note("{}: iteration {} of {}", wayOf(replay), iteration, trial.iterations);
    });
    standardOutput().write(jsonLine({{"type", "launches"},
                                     {"way", wayOf(replay)},
                                     {"kernels", trial.kernels},
                                     {"iterations", trial.iterations},
                                     {"sync_interval", trial.syncInterval},
                                     {"array_size", trial.arraySize},
                                     {"launches", trial.launches()},
                                     {"capture_ms", cost.captureMs},
                                     {"total_ms", cost.totalMs},
                                     {"ms_per_iteration", cost.totalMs / trial.iterations},
                                     {"verified", cost.verified}}));
    return cost.verified;
}

// Mode 3, with every run's matches compared with the first direct run's.
bool reportPipeline(Device& device, const BenchProblem& problem, bool replay) {
    const Batch list = problem.where.list(0, problem.where.size());
    const auto solver =
        device.solver(parsePattern("5x5").pattern, SlimeRule(), {.usesGraphs = replay});
    const BatchResult first = runWhole(*solver, list, kTunedPipeline);

    std::vector<double> samples;
    bool verified = !first.hits.empty();
    for (u32 run = 0; run < kPipelineRuns; ++run) {
        const BatchResult result = runWhole(*solver, list, kTunedPipeline);
        samples.push_back(result.times.hostMs);
        verified &=
            result.hits == first.hits && result.jobs == first.jobs && result.replayed == replay;
    }
    standardOutput().write(jsonLine({{"type", "pipeline"},
                                     {"way", wayOf(replay)},
                                     {"device", device.info().device},
                                     {"positions", list.size()},
                                     {"jobs", first.jobs},
                                     {"matches", first.hits.size()},
                                     {"runs", kPipelineRuns},
                                     {"host_ms", spreadOf(samples).median},
                                     {"verified", verified}}));
    return verified;
}

ExitStatus graphCommand(CommonOptions options, const GraphOptions& graph) {
    const auto number = [](std::string_view name, const Typed& typed, u32 usual, i64 lowest,
                           i64 highest) {
        return typed ? u32(integerOption(name, *typed, lowest, highest)) : usual;
    };
    constexpr i64 kMostIterations = 1'000'000;
    const gpu::LaunchTrial trial{
        number("--kernels", graph.kernels, 2000, 1, 100'000),
        number("--iterations", graph.iterations, 200, 1, kMostIterations),
        number("--sync-interval", graph.syncInterval, 0, 0, kMostIterations),
        number("--array-size", graph.arraySize, 256, 1, 1 << 28)};
    const u32 progressInterval =
        number("--progress-interval", graph.progressInterval, 50, 0, kMostIterations);
    if (options.backend == "cpu") fail("graph measures a GPU's launches");
    if (options.backend == "auto") options.backend = gpuBackendName();
    Console console;
    const Devices devices =
        Context(options.deviceChoice()).devices(DevicesWanted::oneDevice, {}, console);
    Device& device = *devices.front();

    bool verified = true;
    for (const bool replay : {false, true})
        verified &= reportLaunches(device.info().gpuNumber, trial, progressInterval, replay);
    for (const BenchProblem& problem : benchProblems(true)) {
        if (problem.where.hasColumns()) continue;
        for (const bool replay : {false, true}) verified &= reportPipeline(device, problem, replay);
    }
    if (!verified) printError("A result is wrong: see the lines with \"verified\":false.");
    return verified ? ExitStatus::complete : ExitStatus::failed;
}

}  // namespace

void addGraphCommand(const Command& program) {
    const auto graph = std::make_shared<GraphOptions>();
    CommonOptions& options = graph->common;
    const Command command =
        program.addCommand("graph", "Measure launch cost, replayed against direct");
    command.value("--kernels", graph->kernels, "N", "Launches in one iteration (default 2000)");
    command.value("--iterations", graph->iterations, "N", "(default 200)");
    command.value("--sync-interval", graph->syncInterval, "N",
                  "Wait for the GPU every N iterations (default 0: only at the end)");
    command.value("--array-size", graph->arraySize, "N",
                  "Values that each launch changes (default 256)");
    command.value("--progress-interval", graph->progressInterval, "N",
                  "Report every N iterations (default 50; 0: never)");
    addGpuOptions(command, options);
    command.examples({"graph --kernels 100 --sync-interval 1"});
    command.runs([&options, graph] { return graphCommand(options, *graph); });
}

}  // namespace slime
