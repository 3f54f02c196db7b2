// The row join of one batch: roots once for its x class, then lists and joins for as many columns
// at a time as there is memory for.
#include <cmath>

#include "census/join_stages.cuh"
#include "core/stopwatch.h"

namespace slime::gpu {
namespace {

// More would save no time.
constexpr size_t kMostPoolBytes = size_t{4} << 30;
// The planned joins take about an eighth as much again. That also keeps launches short.
constexpr u64 kPoolBytesPerJoin = 256;
// AMD counts a launch's threads in 32 bits.
constexpr u64 kMostBlocks = (u64{1} << 31) / kBlockThreads;

double expectedEntries(u32 arc) {
    return kMiddleCount * kRowCells * std::pow(std::ldexp(arc, -32), kRowCells - 1);
}

u32 columnsThatFit(const JoinRun& run, const RootTallies& roots) {
    Buffer<FourEntries>& pool = run.buffers.pool;
    if (pool.capacity() == 0)
        pool.reserve(std::min(vendor::freeBytes() / 2, kMostPoolBytes) / sizeof(FourEntries));
    // Lists differ in length, and each warp has an equal part of the pool.
    const double lists = double(pool.capacity()) * 4 / (2 * expectedEntries(run.target.arc));
    const u64 joins = pool.capacity() * sizeof(FourEntries) / kPoolBytesPerJoin;
    return u32(std::max<u64>(1, std::min({u64(lists) / roots.listedRoots, joins / roots.pairings,
                                          kMostBlocks / roots.listedRoots})));
}

// Adds to the result, unless it has to be tried with fewer columns.
bool joinColumns(const JoinRun& run, const RootTallies& roots, u32 first, u32 count, u64 budget,
                 BatchResult& result) {
    JoinBuffers& buffers = run.buffers;
    const vendor::Stream& stream = run.gpu.stream;
    JoinTallies found{};
    do {
        const ColumnLists lists{buffers.columns.data() + first,
                                count,
                                roots.listedRoots,
                                buffers.lists.reserveAmply(u64{count} * roots.listedRoots),
                                buffers.pool.data(),
                                buffers.tallies.reserveZeroed(stream, 1)};
        buffers.started.record(stream);
        buildRowLists(run, lists);
        planJoins(run, lists, u32(roots.pairings));
        joinRowLists(run, lists);
        buffers.ended.record(stream);
        found = buffers.tallies.download(stream, 1).front();
        result.times.searchMs += buffers.ended.msSince(buffers.started);
        if (found.poolOverflowed != 0 || std::max(found.survivors, found.hits) > budget)
            return false;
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
        const JoinRun run{gpu_,          buffers,       block_, bandOf(columns), {{}, arc_, goal},
                          pattern_.view, tables_.data()};
        buffers.columns.upload(gpu_.stream, columns);
        RootTallies roots{};
        do {
            pairRowRoots(run, columns.front().north.x);
            roots = buffers.rootTallies.download(gpu_.stream, 1).front();
        } while (buffers.pairings.grewFor(roots.pairings));
        BatchResult result{.pipeline = kRowJoin, .times = {.rootMs = watch.ms()}};

        for (u32 first = 0; roots.pairings != 0 && first < columns.size();) {
            u32 count = std::min(columnsThatFit(run, roots), u32(columns.size()) - first);
            while (!joinColumns(run, roots, first, count, budget, result)) {
                if (count == 1) return {.overBudget = true};
                count /= 2;
            }
            first += count;
        }
        sortHits(result.hits);
        result.times.hostMs = watch.ms();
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
