// The search for the best seeds on a GPU. A block takes one job. A thread walks its own middles,
// and the warp then looks closer at each that passes.
#include "best_seeds/bin_counts.cuh"

namespace slime::gpu {
namespace {

struct SeedStore : DeviceList<ScoredSeed> {
    static constexpr u32 kWordsAtOnce = 8;
};

struct SeedArguments {
    SeedSearch search;
    const RootJob* jobs;
    SeedStore store;
};

// Whole warps make each call.
template <u32 kCells>
struct JobSearch {
    // False if the store has enough. The block must then wait.
    __device__ bool start(const SeedArguments& given) {
        if (vendor::anyInBlock(threadIdx.x == 0 && given.store.overBudget())) return false;
        const RootJob job = given.jobs[blockIdx.x];
        for (u32 cell = threadIdx.x; cell < given.search.cellCount; cell += kBlockThreads)
            terms[cell] = CellTerm::of(job.site, given.search.cells[cell]);
        if (threadIdx.x == 0) {
            arguments() = given;
            root = job.root;
        }
        __syncthreads();
        return true;
    }

    __device__ void tryGainingSeeds() {
        const SeedSearch& search = arguments().search;
        for (u32 first = threadIdx.x - laneId(); first < search.redrawCount();
             first += kBlockThreads) {
            u64 seed = 0;
            const bool gains = first + laneId() < search.redrawCount() &&
                               search.gainsAt(terms, root, first + laneId(), seed);
            for (LaneMask lanes = vendor::ballot(gains); lanes != 0; lanes &= lanes - 1)
                if (weightOf(shuffleWide(seed, lowestBit(lanes))) >= search.least &&
                    laneId() == lowestBit(lanes))
                    offer(seed);
        }
    }

    __device__ void tryMiddle(u32 middle) {
        const SeedSearch& search = arguments().search;
        const u64 seed = root | u64{middle} << kRootBits;
        u32* own = bins[warpInBlock()];
        for (u32 bin = laneId(); bin < kBins; bin += kWarpWidth) own[bin] = 0;
        vendor::syncWarp();
        for (u32 cell = laneId(); cell < search.cellCount; cell += kWarpWidth)
            search.ifEven(terms[cell], seed, [&](u32 angle, u32 weight) {
                vendor::fetchAdd(&own[angle >> kBinShift], weight);
            });
        vendor::syncWarp();
        for (u32 first = 0; first < kBins; first += kWarpWidth) {
            for (LaneMask passing = vendor::ballot(search.mayReachFrom(own, first + laneId()));
                 passing != 0 && !isOverBudget(); passing &= passing - 1)
                for (u32 i = laneId(); i < kTurnsInBin; i += kWarpWidth)
                    offer(turnedSeed(search.rule, seed,
                                     SeedSearch::turnFrom(first + lowestBit(passing), i)));
        }
        vendor::syncWarp();
    }

    __device__ bool isOverBudget() { return anyLane(arguments().store.overBudget()); }

    __device__ u32 weightOf(u64 seed) {
        const SeedSearch& search = arguments().search;
        u32 weight = 0;
        for (u32 cell = laneId(); cell < search.cellCount; cell += kWarpWidth)
            weight += search.weightIfSlime(terms[cell], seed);
        return warpSum(weight);
    }

    __device__ void offer(u64 seed) {
        arguments().search.offer(terms, blockIdx.x, seed, arguments().store);
    }

    // Only rare paths read them, so they are kept out of the registers.
    __device__ SeedArguments& arguments() { return *reinterpret_cast<SeedArguments*>(kept); }

    alignas(SeedArguments) std::byte kept[sizeof(SeedArguments)];
    u32 root;
    CellTerm terms[kCells];
    u32 bins[kBlockWarps][kBins];
};

__global__ void __launch_bounds__(kBlockThreads) binEveryMiddle(SeedArguments given) {
    __shared__ JobSearch<kMostSiteCells> job;
    static_assert(sizeof(job) <= sharedBytesOf("plain-seeds"));
    if (!job.start(given)) return;
    job.tryGainingSeeds();
    for (u32 middle = warpInBlock(); middle < kMiddleCount; middle += kBlockWarps)
        job.tryMiddle(middle);
}

__global__ void __launch_bounds__(kBlockThreads, 2)
    walkMiddles(SeedArguments given, MiddleWalk walk) {
    __shared__ JobSearch<kSmallFrameCells> job;
    __shared__ WalkCells cells;
    __shared__ BinCounts counts;
    static_assert(sizeof(job) + sizeof(cells) + sizeof(counts) <= sharedBytesOf("walk-seeds"));
    if (!job.start(given)) return;
    const u32 cellCount = given.search.cellCount;
    counts.fill();
    for (u32 cell = threadIdx.x; cell < cellCount; cell += kBlockThreads)
        walk.addKey(cells, cell, job.terms[cell].inputOf(job.root));
    __syncthreads();
    for (u32 cell = threadIdx.x; cell < cellCount; cell += kBlockThreads)
        walk.place(cells, cellCount, cell, job.terms[cell].inputOf(job.root));
    __syncthreads();
    job.tryGainingSeeds();
    if (cells.count < given.search.leastChunks) return;
    for (u32 i = threadIdx.x; i < walk.count(); i += kBlockThreads) {
        u64 flags = walk.flagsOf(i, cells, given.search.leastChunks, counts.lookup());
        if (!anyLane(flags != 0)) continue;
        if (job.isOverBudget()) return;
        for (LaneMask lanes = 0; (lanes = vendor::ballot(flags != 0)) != 0;) {
            const u32 middle = walk.middleAt(i, lowestBit(flags | u64{1} << 63));
            if (laneId() == lowestBit(lanes)) flags &= flags - 1;
            job.tryMiddle(vendor::shuffle(middle, lowestBit(lanes)));
        }
    }
}

class GpuSeedFinder final : public BestSeedFinder {
public:
    GpuSeedFinder(Gpu& gpu, const ScoreTables& tables, SlimeRule rule)
        : gpu_(gpu), tables_(tables), cells_(siteCellsOf(tables)), rule_(rule) {
        tablesOnDevice_.upload(gpu.stream, {&tables, 1});
        cellsOnDevice_.upload(gpu.stream, cells_);
        seeds_.reserve(gpu.firstCapacity);
    }

    SeedResult run(const SeedBatch& batch) override {
        const vendor::Stream& stream = gpu_.use().stream;
        SeedSearch search = batch.viewWith(tables_, cells_, rule_);
        search.tables = tablesOnDevice_.data();
        search.cells = cellsOnDevice_.data();
        const RootJob* jobs = jobs_.upload(stream, batch.jobs);
        const auto enqueue = [&](DeviceList<ScoredSeed> seeds) {
            const SeedArguments arguments{search, jobs, {seeds}};
            const auto blocks = u32(batch.jobs.size());
            if (batch.kernel->method == Method::walk)
                stream.launch(walkMiddles, blocks, kBlockThreads, arguments, MiddleWalk(rule_));
            else
                stream.launch(binEveryMiddle, blocks, kBlockThreads, arguments);
        };
        const u64 found = fillList(stream, seeds_, count_, enqueue, batch.budget);
        return {seeds_.download(stream, std::min(found, batch.budget)), found > batch.budget};
    }

private:
    Gpu& gpu_;
    const ScoreTables& tables_;
    std::vector<SiteCell> cells_;
    SlimeRule rule_;
    Buffer<ScoreTables> tablesOnDevice_;
    Buffer<SiteCell> cellsOnDevice_;
    Buffer<RootJob> jobs_;
    Buffer<ScoredSeed> seeds_;
    Buffer<u64> count_;
};

}  // namespace

std::unique_ptr<BestSeedFinder> Gpu::bestSeedFinder(const ScoreTables& tables, SlimeRule rule) {
    return std::make_unique<GpuSeedFinder>(use(), tables, rule);
}

}  // namespace slime::gpu
