#include "measure/kernel_bench.h"

#include <algorithm>
#include <random>

#include "core/stopwatch.h"
#include "io/read/pattern_reader.h"
#include "measure/statistics.h"
#include "measure/validation.h"
#include "tasks/solve/estimate.h"
#include "tasks/solve/solve_plan.h"

namespace slime {
namespace {

constexpr Position kRealBlock{51069, 419124};
constexpr u64 kReferencePositions = 8;
constexpr double kRepeatForMs = 300;
constexpr size_t kMostRuns = 101;

// A fingerprint of the roots and matches at the first so many indices, in any order.
u64 digestOf(const Findings& findings, u64 indices) {
    u64 digest = 0;
    for (const std::vector<Indexed>* list : {&findings.roots, &findings.matches}) {
        for (const auto [index, value] : *list) {
            const u64 mixed = (value + 1) * 0x9E3779B97F4A7C15 ^ u64 { index } * 0xD6E8FEB86659FD93;
            if (index < indices) digest += mixed * (mixed >> 29 | 1);
        }
    }
    return digest;
}

// Positions from the start of a problem, in the form that a root kernel takes.
Stretch firstPositions(const Where& where, u64 count, bool asColumns) {
    if (asColumns) return where.stretch(0, count);
    Stretch all;
    while (all.size() < count) {
        const Stretch more = where.list(all.size(), count - all.size());
        all.positions.insert(all.positions.end(), more.positions.begin(), more.positions.end());
    }
    return all;
}

double medianStageMs(Backend& backend, Batch batch, const Pipeline& pipeline, Stage stage) {
    if (stage == Stage::root) batch.goal = Goal::roots;

    std::vector<double> samples;
    const Stopwatch watch;
    while (samples.size() < 3 || (watch.ms() < kRepeatForMs && samples.size() < kMostRuns)) {
        const StageTimes times = runWhole(backend, batch, pipeline).times;
        samples.push_back(stage == Stage::root ? times.rootMs : times.searchMs);
    }
    return spreadOf(samples).median;
}

KernelTiming timeRowJoin(Backend& backend, const Where& where) {
    const BatchResult expected = runWhole(
        backend, {.columns = where.stretch(0, where.size()).columns, .budget = kComparisonBudget},
        kTunedPipeline);
    const Column column{where.at(0), u32(where.size()), 0};
    const Batch batch{.columns = {&column, 1}, .joinsRows = true};
    const BatchResult joined = runWhole(backend, batch, kRowJoin);
    return {kRowJoin.search,
            where.size(),
            joined.jobs,
            medianStageMs(backend, batch, kRowJoin, Stage::search),
            !joined.hits.empty() && joined.hits == expected.hits && joined.jobs == expected.jobs,
            true};
}

}  // namespace

std::vector<BenchProblem> benchProblems(bool onGpu) {
    std::mt19937_64 random(4);
    const auto anywhere = [&] { return i32(random() % (2 * kLastWorldChunk)) - kLastWorldChunk; };
    std::vector<Position> scattered = {kRealBlock};
    while (scattered.size() < 4096) scattered.push_back({anywhere(), anywhere()});
    const i32 side = onGpu ? 4608 : 320;

    std::vector<BenchProblem> problems;
    problems.push_back({"small", Where({kRealBlock}), 1});
    problems.push_back({"medium", Where(scattered), onGpu ? scattered.size() : 128});
    problems.push_back(
        {"large",
         Where(Region::between(kRealBlock, {kRealBlock.x + side - 1, kRealBlock.z + side - 1})),
         onGpu ? u64(side) : 128});
    if (onGpu) {
        problems.push_back({"tall",
                            Where(Region::between({kRealBlock.x, kFirstWorldChunk},
                                                  {kRealBlock.x, kLastWorldChunk})),
                            0});
    }
    return problems;
}

void timeKernels(Backend& backend, const BenchProblem& problem,
                 std::span<const Kernel* const> kernels, bool useGraphs,
                 const std::function<void(const KernelTiming&)>& onTiming) {
    const Where& where = problem.where;
    const Pattern pattern = parsePattern("5x5").pattern;
    backend.prepare(pattern, kSlimeArc);
    if (isCensus(pattern, where)) {
        if (std::ranges::count(kernels, kRowJoin.search) != 0)
            onTiming(timeRowJoin(backend, where));
        return;
    }
    const auto batchOf = [&](const Stretch& stretch) {
        return Batch{.positions = stretch.positions,
                     .columns = stretch.columns,
                     .budget = kComparisonBudget,
                     .comesAgain = useGraphs};
    };

    std::atomic<double> solved = 0;
    const Stretch head = where.list(0, kReferencePositions);
    const u64 expectedHead =
        digestOf(referenceFindings({"", pattern, head.positions}, 1, solved), head.size());
    const Stretch whole = firstPositions(where, where.size(), where.hasColumns());
    const BatchResult picked = runWhole(backend, batchOf(whole), kTunedPipeline);
    const Findings expected = findingsOf(backend, picked);

    for (const Kernel* kernel : kernels) {
        if (kernel->needsCensus() || (kernel->needsRegion() && !where.hasColumns())) continue;
        const u64 count = kernel->method == Method::plain ? problem.plainPositions : where.size();
        const bool asColumns =
            where.hasColumns() && (kernel->stage == Stage::search || kernel->needsRegion());
        const Stretch stretch = firstPositions(where, count, asColumns);
        const Pipeline pipeline = kTunedPipeline.with(kernel);
        const BatchResult result = runWhole(backend, batchOf(stretch), pipeline);
        const Findings found = findingsOf(backend, result);
        onTiming({kernel, count, result.jobs,
                  medianStageMs(backend, batchOf(stretch), pipeline, kernel->stage),
                  digestOf(found, head.size()) == expectedHead &&
                      digestOf(found, count) == digestOf(expected, count),
                  kernel == picked.pipeline.roots || kernel == picked.pipeline.search});
    }
}

}  // namespace slime
