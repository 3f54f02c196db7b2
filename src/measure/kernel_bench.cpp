#include "measure/kernel_bench.h"

#include <algorithm>
#include <random>

#include "core/stopwatch.h"
#include "io/read/pattern_reader.h"
#include "measure/statistics.h"
#include "measure/validation.h"
#include "tasks/census/census_plan.h"

namespace slime {
namespace {

constexpr Position kRealBlock{51069, 419124};
constexpr u64 kReferencePositions = 8;
constexpr double kRepeatForMs = 300;
constexpr size_t kMostRuns = 101;

// A fingerprint of the roots and matches at the first so many indices, in any order. Those of the
// parts of a problem add up.
u64 digestOf(const Findings& findings, u64 firstIndex, u64 indices) {
    u64 digest = 0;
    for (const std::vector<Indexed>* list : {&findings.roots, &findings.matches}) {
        for (const auto [inPart, value] : *list) {
            const u64 index = firstIndex + inPart;
            const u64 mixed = (value + 1) * 0x9E3779B97F4A7C15 ^ index * 0xD6E8FEB86659FD93;
            if (index < indices) digest += mixed * (mixed >> 29 | 1);
        }
    }
    return digest;
}

// A card that drives a display is reset if one launch takes two seconds. The slowest kernel takes
// an H100 about a fiftieth of that for one of these parts.
std::vector<Batch> partsOf(const Where& where, u64 count, bool asColumns) {
    const u64 most = asColumns ? 1 << 22 : 1 << 19;
    std::vector<Batch> parts;
    for (u64 first = 0; first < count; first += parts.back().size()) {
        const u64 wanted = std::min(most, count - first);
        parts.push_back(asColumns ? where.batch(first, wanted) : where.list(first, wanted));
    }
    return parts;
}

struct Solved {
    // Of the first so many positions.
    u64 digest(u64 indices) const {
        u64 sum = 0;
        for (const auto& [first, findings] : parts) sum += digestOf(findings, first, indices);
        return sum;
    }

    std::vector<std::pair<u64, Findings>> parts;
    u64 jobs = 0;
    Pipeline kernelsOfFirstPart;
};

Solved solveAll(SeedSolver& solver, std::span<const Batch> parts, Pipeline pipeline) {
    Solved solved;
    u64 first = 0;
    for (const Batch& part : parts) {
        const BatchResult result = runWhole(solver, part, pipeline);
        if (first == 0) solved.kernelsOfFirstPart = result.pipeline;
        solved.parts.emplace_back(first, findingsOf(result));
        solved.jobs += result.jobs;
        first += part.size();
    }
    return solved;
}

double medianMs(const std::function<double()>& timeOnce) {
    std::vector<double> samples;
    const Stopwatch watch;
    while (samples.size() < 3 || (watch.ms() < kRepeatForMs && samples.size() < kMostRuns))
        samples.push_back(timeOnce());
    return spreadOf(samples).median;
}

KernelTiming timeRowJoin(RowJoiner& joiner, SeedSolver& solver, const Where& where) {
    const BatchResult expected = runWhole(solver, where.batch(0, where.size()), kTunedPipeline);
    const Column column{where.at(0), u32(where.size()), 0};
    const auto join = [&] { return joiner.run({&column, 1}, Goal::seeds, kComparisonBudget); };
    const BatchResult joined = join();
    return {kRowJoin.search,
            where.size(),
            joined.jobs,
            medianMs([&] { return join().times.searchMs; }),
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

void timeKernels(Device& device, const BenchProblem& problem,
                 std::span<const Kernel* const> kernels, bool useGraphs,
                 const std::function<void(const KernelTiming&)>& onTiming) {
    const Where& where = problem.where;
    const Pattern pattern = parsePattern("5x5").pattern;
    const auto timed =
        device.solver(pattern, SlimeRule(), {.takesColumns = true, .usesGraphs = useGraphs});
    if (canBeCensus(Forms(pattern), where)) {
        if (std::ranges::count(kernels, kRowJoin.search) != 0)
            onTiming(timeRowJoin(*device.rowJoiner(pattern, kSlimeArc), *timed, where));
        return;
    }
    const auto listing =
        device.solver(pattern, SlimeRule(), {.takesColumns = true, .listsJobs = true});

    std::atomic<double> solved = 0;
    const Batch head = where.list(0, kReferencePositions);
    const u64 expectedHead =
        digestOf(referenceFindings({"", pattern, head.positions}, 1, solved), 0, head.size());
    const Solved expected =
        solveAll(*listing, partsOf(where, where.size(), where.hasColumns()), kTunedPipeline);
    const Pipeline& picked = expected.kernelsOfFirstPart;

    for (const Kernel* kernel : kernels) {
        if (!kernel->isForSolver() || kernel->needsCensus() ||
            (kernel->needsRegion() && !where.hasColumns()))
            continue;
        const u64 count = kernel->method == Method::plain ? problem.plainPositions : where.size();
        const bool asColumns =
            where.hasColumns() && (kernel->stage == Stage::search || kernel->needsRegion());
        const std::vector<Batch> parts = partsOf(where, count, asColumns);
        const Pipeline pipeline = kTunedPipeline.with(kernel);
        const Solved found = solveAll(*listing, parts, pipeline);
        const auto timeOnce = [&] {
            double ms = 0;
            for (const Batch& part : parts)
                ms += kernel->stage == Stage::root
                          ? runWhole(*timed, part, pipeline, Goal::roots).times.rootMs
                          : runWhole(*timed, part, pipeline).times.searchMs;
            return ms;
        };
        onTiming({kernel, count, found.jobs, medianMs(timeOnce),
                  found.digest(head.size()) == expectedHead &&
                      found.digest(count) == expected.digest(count),
                  kernel == picked.roots || kernel == picked.search});
    }
}

}  // namespace slime
