// The search for the best seeds on a GPU. A block takes one job. A thread walks its own middles,
// and the warp then sorts each that passes into bins. A few jobs have nearly all of the bins that
// pass, so a second kernel shares those out over the whole GPU.
#include "best_seeds/bin_counts.cuh"

namespace slime::gpu {
namespace {

struct SeedStore : DeviceList<ScoredSeed> {
    static constexpr u32 kWordsAtOnce = 8;
};

struct WholeWarp {
    static constexpr u32 kSize = kWarpWidth;

    __device__ static u32 rank() { return laneId(); }
    __device__ static u32 sum(u32 value) { return warpSum(value); }
};

// The arcs of one middle that start in one bin.
struct PassingBin {
    u32 job;
    u32 middle : kMiddleBits;
    u32 bin : 32 - kMiddleBits;
};

struct TermsAtSite {
    __device__ CellTerm operator[](u32 cell) const { return CellTerm::of(site, cells[cell]); }

    Position site;
    const SiteCell* cells;
};

// Whole warps make each call.
struct SeedArguments {
    __device__ bool isOverBudget() const { return anyLane(store.overBudget()); }

    __device__ void tryBin(PassingBin passing) const {
        const RootJob job = jobs[passing.job];
        const TermsAtSite terms{job.site, search.cells};
        const u64 seed = job.root | u64{passing.middle} << kRootBits;
        if (!search.mayReachOnArcFrom<WholeWarp>(terms, seed, passing.bin)) return;
        for (u32 i = laneId(); i < kTurnsInBin; i += kWarpWidth)
            search.offer(terms, passing.job,
                         turnedSeed(search.rule, seed, SeedSearch::turnFrom(passing.bin, i)),
                         store);
    }

    // False once the store has enough.
    __device__ bool tryBinLaterIfRoom(PassingBin passing) const {
        const u64 slot = shuffleWide(laneId() == 0 ? vendor::fetchAdd(queue.count, 1) : 0, 0);
        if (laneId() == 0) queue.store(slot, passing);
        if (slot < queue.capacity) return true;
        tryBin(passing);
        return !isOverBudget();
    }

    SeedSearch search;
    const RootJob* jobs;
    DeviceList<PassingBin> queue;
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
                    search.offer(terms, blockIdx.x, seed, arguments().store);
        }
    }

    // addCell(i, bins) adds the weight of number i of so many cells to its bin. False once the
    // store has enough.
    template <class AddCell>
    __device__ bool tryMiddle(u32 middle, u32 cellCount, AddCell addCell) {
        u32* own = bins[warpInBlock()];
        for (u32 bin = laneId(); bin < kBins; bin += kWarpWidth) own[bin] = 0;
        vendor::syncWarp();
        for (u32 cell = laneId(); cell < cellCount; cell += kWarpWidth) addCell(cell, own);
        vendor::syncWarp();
        for (u32 first = 0; first < kBins; first += kWarpWidth)
            for (LaneMask passing =
                     vendor::ballot(arguments().search.mayReachFrom(own, first + laneId()));
                 passing != 0; passing &= passing - 1)
                if (!arguments().tryBinLaterIfRoom(
                        {blockIdx.x, middle % kMiddleCount, (first + lowestBit(passing)) % kBins}))
                    return false;
        vendor::syncWarp();
        return true;
    }

    __device__ u32 weightOf(u64 seed) {
        const SeedSearch& search = arguments().search;
        u32 weight = 0;
        for (u32 cell = laneId(); cell < search.cellCount; cell += kWarpWidth)
            weight += search.weightIfSlime(terms[cell], seed);
        return warpSum(weight);
    }

    // Only rare paths read them, so they are kept out of the registers.
    __device__ SeedArguments& arguments() { return *reinterpret_cast<SeedArguments*>(kept); }

    alignas(SeedArguments) std::byte kept[sizeof(SeedArguments)];
    u32 root;
    CellTerm terms[kCells];
    u32 bins[kBlockWarps][kBins];
};

KERNEL void __launch_bounds__(kBlockThreads) binEveryMiddle(SeedArguments given, Items middles) {
    __shared__ JobSearch<kMostSiteCells> job;
    static_assert(sizeof(job) <= sharedBytesOf("plain-seeds"));
    if (!job.start(given)) return;
    if (middles.begin == 0) job.tryGainingSeeds();
    const SlimeRule rule = given.search.rule;
    const auto end = u32(middles.endWithin(kMiddleCount));
    for (u32 middle = u32(middles.begin) + warpInBlock(); middle < end; middle += kBlockWarps) {
        const auto addCell = [&](u32 cell, u32* bins) {
            const u64 input = job.terms[cell].inputOf(job.root | u64{middle} << kRootBits);
            if (rule.isEven(input))
                vendor::fetchAdd(&bins[angleOf(rule, input) >> kBinShift],
                                 job.terms[cell].weight());
        };
        if (!job.tryMiddle(middle, given.search.cellCount, addCell)) return;
    }
}

KERNEL void __launch_bounds__(kBlockThreads, blocksThatFit(2, "walk-seeds"))
    walkMiddles(SeedArguments given, MiddleWalk walk) {
    __shared__ JobSearch<kSmallFrameCells> job;
    __shared__ WalkCells cells;
    __shared__ BinCounts counts;
    static_assert(sizeof(job) + sizeof(cells) + sizeof(counts) <= sharedBytesOf("walk-seeds"));
    if (!job.start(given)) return;
    const u32 cellCount = given.search.cellCount;
    counts.fill();
    for (u32 cell = threadIdx.x; cell < cellCount; cell += kBlockThreads)
        walk.addKey(cells, cell, job.terms[cell], job.root);
    __syncthreads();
    for (u32 cell = threadIdx.x; cell < cellCount; cell += kBlockThreads)
        walk.place(cells, cellCount, cell, job.terms[cell], job.root);
    __syncthreads();
    job.tryGainingSeeds();
    if (cells.count < given.search.leastChunks) return;
    const auto countsOf = counts.lookup();
    for (u32 i = threadIdx.x; i < walk.count(); i += kBlockThreads) {
        u64 flags = walk.flagsOf(i, cells, given.search.leastChunks, countsOf);
        for (LaneMask lanes = 0; (lanes = vendor::ballot(flags != 0)) != 0;) {
            const u32 middle = vendor::shuffle(walk.middleAt(i, lowestBit(flags | u64{1} << 63)),
                                               lowestBit(lanes));
            if (laneId() == lowestBit(lanes)) flags &= flags - 1;
            const auto addCell = [&](u32 cell, u32* bins) {
                vendor::fetchAdd(
                    &bins[cells.angles[cell].at(given.search.rule, middle) >> kBinShift],
                    cells.weights[cell]);
            };
            if (!job.tryMiddle(middle, cells.count, addCell)) return;
        }
    }
}

KERNEL void __launch_bounds__(kBlockThreads) tryQueuedBins(SeedArguments given) {
    const SeedArguments& kept = keepInShared(given);
    const u64 queued = std::min(*kept.queue.count, kept.queue.capacity);
    for (u64 i = firstWarpItem(); i < queued && !kept.isOverBudget(); i += warpStride())
        kept.tryBin(kept.queue.items[i]);
}

class GpuSeedFinder final : public BestSeedFinder {
public:
    GpuSeedFinder(Gpu& gpu, const ScoreTables& tables, SlimeRule rule)
        : gpu_(gpu), tables_(tables), cells_(siteCellsOf(tables)), rule_(rule) {
        tablesOnDevice_.upload(gpu.stream, {&tables, 1});
        cellsOnDevice_.upload(gpu.stream, cells_);
        seeds_.reserve(gpu.firstCapacity);
        queue_.reserve(gpu.firstCapacity);
    }

    SeedResult run(const SeedBatch& batch) override {
        const vendor::Stream& stream = gpu_.use().stream;
        SeedSearch search = batch.viewWith(tables_, cells_, rule_);
        search.tables = tablesOnDevice_.data();
        search.cells = cellsOnDevice_.data();
        const RootJob* jobs = jobs_.upload(stream, batch.jobs);
        const auto enqueue = [&](DeviceList<ScoredSeed> seeds) {
            const SeedArguments arguments{
                search, jobs, listIn(queue_, queued_.reserveZeroed(stream, 1)), {seeds}};
            const auto blocks = u32(batch.jobs.size());
            if (batch.kernel->method == Method::walk)
                stream.launch<walkMiddles>(blocks, kBlockThreads, arguments, MiddleWalk(rule_));
            else
                binInShortLaunches(arguments, blocks);
            gpu_.launch<tryQueuedBins>(arguments);
        };
        const u64 found = fillList(stream, seeds_, count_, enqueue, batch.budget);
        return {seeds_.download(stream, std::min(found, batch.budget)), found > batch.budget};
    }

private:
    // One job of a large mask would take seconds, and fewer blocks than fill the GPU are no
    // quicker.
    void binInShortLaunches(const SeedArguments& arguments, u32 jobs) const {
        const double secondsPerMiddle =
            2.5e-9 * double(cells_.size() + 64) * std::max(jobs, 4 * gpu_.facts.multiprocessors);
        inShortLaunches(gpu_.facts, kMiddleCount, secondsPerMiddle, [&](Items middles) {
            gpu_.stream.launch<binEveryMiddle>(jobs, kBlockThreads, arguments, middles);
        });
    }

    Gpu& gpu_;
    const ScoreTables& tables_;
    std::vector<SiteCell> cells_;
    SlimeRule rule_;
    Buffer<ScoreTables> tablesOnDevice_;
    Buffer<SiteCell> cellsOnDevice_;
    Buffer<RootJob> jobs_;
    Buffer<PassingBin> queue_;
    Buffer<u64> queued_;
    Buffer<ScoredSeed> seeds_;
    Buffer<u64> count_;
};

}  // namespace

std::unique_ptr<BestSeedFinder> Gpu::bestSeedFinder(const ScoreTables& tables, SlimeRule rule) {
    return std::make_unique<GpuSeedFinder>(use(), tables, rule);
}

}  // namespace slime::gpu
