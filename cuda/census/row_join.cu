#include "census/row_join.cuh"

#include <algorithm>
#include <cmath>

#include "core/stopwatch.h"

namespace slime::gpu {
namespace {

// More would save no time.
constexpr size_t kMostPoolBytes = size_t{4} << 30;
// The planned joins take about an eighth as much again. That also keeps launches short.
constexpr u64 kPoolBytesPerJoin = 256;
// AMD counts a launch's threads in 32 bits.
constexpr u64 kMostBlocks = (u64{1} << 31) / kBlockThreads;

Band bandOf(std::span<const Column> columns) {
    i64 north = columns.front().north.z;
    i64 end = north;
    for (const Column& column : columns) {
        north = std::min<i64>(north, column.north.z);
        end = std::max(end, i64{column.north.z} + column.height);
    }
    return {i32(north), u32(end - north)};
}

double expectedEntries(u32 arc) {
    return kMiddleCount * kRowCells * std::pow(std::ldexp(arc, -32), kRowCells - 1);
}

}  // namespace

RootTallies RowJoin::findPairings(const BatchRun& run, Band band) {
    for (;;) {
        pairRowRoots(run, buffers_, band);
        const RootTallies found = buffers_.rootTallies.download(run.space.stream, 1).front();
        if (buffers_.pairings.hadRoomFor(found.pairings)) return found;
    }
}

u32 RowJoin::columnsThatFit(const RootTallies& roots, u32 arc) {
    if (buffers_.pool.capacity() == 0) {
        buffers_.pool.reserve(std::min(vendor::freeBytes() / 2, kMostPoolBytes) /
                              sizeof(FourEntries));
    }
    // Lists differ in length, and each warp has an equal part of the pool.
    const double lists = double(buffers_.pool.capacity()) * 4 / (2 * expectedEntries(arc));
    const u64 joins = buffers_.pool.capacity() * sizeof(FourEntries) / kPoolBytesPerJoin;
    return u32(std::max<u64>(1, std::min({u64(lists) / roots.listedRoots, joins / roots.pairings,
                                          kMostBlocks / roots.listedRoots})));
}

bool RowJoin::joinColumns(const BatchRun& run, Band band, const RootTallies& roots, u32 first,
                          u32 count, BatchResult& result) {
    Workspace& space = run.space;
    for (;;) {
        const ColumnLists lists{space.columns.data() + first,
                                count,
                                roots.listedRoots,
                                buffers_.lists.reserveAmply(u64{count} * roots.listedRoots),
                                buffers_.pool.data(),
                                buffers_.tallies.reserveZeroed(space.stream, 1)};
        space.rooted.record(space.stream);
        buildRowLists(run, buffers_, lists);

        planJoins(run, buffers_, lists, band, u32(roots.pairings));
        joinRowLists(run, buffers_, lists, band);
        space.searched.record(space.stream);
        const JoinTallies found = buffers_.tallies.download(space.stream, 1).front();
        result.times.searchMs += space.searched.msSince(space.rooted);
        if (found.poolOverflowed != 0 || std::max(found.survivors, found.hits) > run.batch.budget)
            return false;
        if (!buffers_.survivors.hadRoomFor(found.survivors) || !space.hits.hadRoomFor(found.hits))
            continue;

        result.jobs += found.jobs;
        if (found.hits != 0) {
            std::ranges::copy(space.hits.download(space.stream, found.hits),
                              std::back_inserter(result.hits));
        }
        return true;
    }
}

BatchResult RowJoin::search(const BatchRun& run) {
    const Stopwatch watch;
    const Band band = bandOf(run.batch.columns);
    run.space.columns.upload(run.space.stream, run.batch.columns);
    const RootTallies roots = findPairings(run, band);
    BatchResult result{.pipeline = run.pipeline, .times = {.rootMs = watch.ms()}};
    if (roots.pairings == 0) return result;

    const auto total = u32(run.batch.columns.size());
    const u32 usual = columnsThatFit(roots, run.target.arc);
    for (u32 first = 0; first < total;) {
        u32 count = std::min(usual, total - first);
        while (!joinColumns(run, band, roots, first, count, result)) {
            if (count == 1) return {.overBudget = true};
            count /= 2;
        }
        first += count;
    }
    sortHits(result.hits);
    return result;
}

}  // namespace slime::gpu
