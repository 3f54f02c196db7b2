// The row join of one batch: roots once for its x class, then sets and joins for some columns at a
// time.
#include "census/join_stages.cuh"
#include "core/stopwatch.h"

namespace slime::gpu {
namespace {

// More would save no time. The bound on joins keeps launches short, and their tallies in 32 bits.
u32 columnsAtOnce(const RootTallies& roots) {
    constexpr u64 kMostSets = (u64{512} << 20) / sizeof(TailSet);
    constexpr u64 kMostJoins = u64{1} << 26;
    return u32(std::max<u64>(1, std::min(kMostSets / roots.sets, kMostJoins / roots.pairings)));
}

// Adds to the result, unless it has to be tried with fewer columns.
bool joinColumns(const JoinRun& run, const RootTallies& roots, u32 first, u32 count, u64 budget,
                 BatchResult& result) {
    JoinBuffers& buffers = run.buffers;
    const vendor::Stream& stream = run.gpu.stream;
    JoinTallies found{};
    do {
        const u64 setCount = u64{count} * roots.sets;
        const ColumnSets sets{buffers.columns.data() + first,
                              count,
                              roots.sets,
                              buffers.sets.reserveAmply(setCount),
                              buffers.setSizes.reserveAmply(setCount),
                              buffers.tallies.reserveZeroed(stream, 1)};
        buildTailSets(run, sets);
        joinTailSets(run, sets, u32(roots.pairings));
        found = buffers.tallies.download(stream, 1).front();
        if (std::max(found.survivors, found.hits) > budget) return false;
    } while (buffers.survivors.grewFor(found.survivors) || buffers.hits.grewFor(found.hits));
    result.jobs += found.jobs;
    std::ranges::copy(buffers.hits.download(stream, found.hits), std::back_inserter(result.hits));
    return true;
}

class GpuRowJoiner final : public RowJoiner {
public:
    GpuRowJoiner(Gpu& gpu, const Pattern& pattern, u32 arc)
        : gpu_(gpu), block_(pattern.solidBlock()), arc_(arc), pattern_(gpu, pattern, joinRule()) {
        tables_.upload(gpu.stream, {&filterTables(joinRule(), arc), 1});
    }

    BatchResult run(std::span<const Column> columns, Goal goal, u64 budget) override {
        gpu_.use();
        const Stopwatch watch;
        auto& buffers = gpu_.shared<JoinBuffers>();
        const JoinRun run{
            gpu_,          buffers,       block_, bandOf(columns), joinTarget(arc_, goal),
            pattern_.view, tables_.data()};
        buffers.columns.upload(gpu_.stream, columns);
        RootTallies roots{};
        do {
            pairRowRoots(run, columns.front().north.x);
            roots = buffers.rootTallies.download(gpu_.stream, 1).front();
        } while (buffers.pairings.grewFor(roots.pairings));
        BatchResult result{.pipeline = kRowJoin, .times = {.rootMs = watch.ms()}};

        for (u32 first = 0; roots.pairings != 0 && first < columns.size();) {
            u32 count = std::min(columnsAtOnce(roots), u32(columns.size()) - first);
            while (!joinColumns(run, roots, first, count, budget, result)) {
                if (count == 1) return {.overBudget = true};
                count /= 2;
            }
            first += count;
        }
        sortHits(result.hits);
        result.times.hostMs = watch.ms();
        result.times.searchMs = result.times.hostMs - result.times.rootMs;
        return result;
    }

private:
    Gpu& gpu_;
    BlockSize block_;
    u32 arc_;
    PatternOnDevice pattern_;
    Buffer<FilterTables> tables_;
};

}  // namespace

std::unique_ptr<RowJoiner> Gpu::rowJoiner(const Pattern& pattern, u32 arc) {
    return std::make_unique<GpuRowJoiner>(use(), pattern, arc);
}

}  // namespace slime::gpu
