// The row join of one batch: roots once for its x class, then sets and joins for some columns at a
// time.
#include "census/join_stages.cuh"
#include "core/stopwatch.h"

namespace slime::gpu {
namespace {

// More would save no time. The bound on joins keeps launches short, and their tallies in 32 bits.
u64 columnsAtOnce(const RootTallies& roots) {
    constexpr u64 kMostJoins = u64{1} << 26;
    return std::max<u64>(
        1, std::min(u64{RowProbe::kMostSets} / roots.sets, kMostJoins / roots.pairings));
}

struct Joins {
    Span columns;
    Span pairings;

    // Leaves the first half here. The columns are parted first.
    Joins splitOff() {
        Joins rest = *this;
        Span& kept = columns.count > 1 ? columns : pairings;
        Span& given = columns.count > 1 ? rest.columns : rest.pairings;
        kept.count /= 2;
        given = {given.first + kept.count, given.count - kept.count};
        return rest;
    }
};

// Leaves the hits in their buffer, unless they or the survivors pass the budget.
JoinTallies join(const JoinRun& run, u32 setsPerColumn, Joins joins, u64 budget) {
    JoinBuffers& buffers = run.buffers;
    JoinTallies found{};
    do {
        const u64 setCount = joins.columns.count * setsPerColumn;
        const ColumnSets sets{buffers.columns.data() + joins.columns.first,
                              u32(joins.columns.count),
                              setsPerColumn,
                              buffers.sets.reserveAmply(setCount),
                              buffers.setSizes.reserveAmply(setCount),
                              buffers.tallies.reserveZeroed(run.gpu.stream, 1)};
        buildTailSets(run, sets);
        joinTailSets(run, sets, joins.pairings);
        found = buffers.tallies.download(run.gpu.stream, 1).front();
    } while (std::max(found.survivors, found.hits) <= budget &&
             (buffers.survivors.grewFor(found.survivors) || buffers.hits.grewFor(found.hits)));
    return found;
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

        std::vector<Joins> left;
        for (u64 first = 0; roots.pairings != 0 && first < columns.size();
             first += columnsAtOnce(roots))
            left.push_back({{first, std::min(columnsAtOnce(roots), columns.size() - first)},
                            {0, roots.pairings}});
        while (!left.empty()) {
            const JoinTallies found = join(run, roots.sets, left.back(), budget);
            if (std::max(found.survivors, found.hits) <= budget) {
                result.jobs += found.jobs;
                std::ranges::copy(buffers.hits.download(gpu_.stream, found.hits),
                                  std::back_inserter(result.hits));
                left.pop_back();
            } else if (left.back().columns.count == 1 &&
                       (found.hits > budget || left.back().pairings.count == 1)) {
                return {.overBudget = true};
            } else {
                left.push_back(left.back().splitOff());
            }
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
