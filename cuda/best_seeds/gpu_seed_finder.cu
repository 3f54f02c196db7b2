// The search for the best seeds on a GPU. A block takes one job. A thread walks its own middles,
// the block walks the suspects again, and a warp sorts each middle that is left into bins. A few
// jobs have nearly all of the bins that pass, so a second kernel shares those out over the whole
// GPU.
#include "best_seeds/bin_counts.cuh"
#include "best_seeds/suspect_list.cuh"
#include "best_seeds/warp_bins.cuh"

namespace slime::gpu {
namespace {

struct SeedStore : DeviceList<ScoredSeed> {
    static constexpr u32 kWordsAtOnce = 8;
};

struct WholeWarp {
    static constexpr u32 kSize = kWarpWidth;

    __device__ static u32 rank() { return laneId(); }
    __device__ static u32 sum(u32 value) { return warpSum(value); }
    __device__ static u32 fetchAdd(u32* counter, u32 amount) {
        return vendor::fetchAdd(counter, amount);
    }
};

// The arcs of one middle at one site that start in one bin.
struct PassingBin {
    JobSite at;
    u32 middle : kMiddleBits;
    u32 bin : 32 - kMiddleBits;
};

// Whole warps make each call.
struct SeedArguments {
    __device__ bool isOverBudget() const { return anyLane(store.overBudget()); }

    __device__ TermsAtSite termsAt(JobSite at) const {
        return {jobs[at.job].siteOf(at.member), search.cells};
    }

    __device__ void tryBin(PassingBin passing) const {
        const TermsAtSite terms = termsAt(passing.at);
        const u64 seed = jobs[passing.at.job].root | u64{passing.middle} << kRootBits;
        if (!search.mayReachOnArcFrom<WholeWarp>(terms, seed, passing.bin)) return;
        for (u32 i = laneId(); i < kTurnsInBin; i += kWarpWidth)
            search.offer(terms, passing.at,
                         turnedSeed(search.rule, seed, SeedSearch::turnFrom(passing.bin, i)),
                         store);
    }

    // For these members of the block's job. False once the store has enough.
    __device__ bool tryBinLaterIfRoom(u32 members, u32 middle, u32 bin) const {
        for (; members != 0; members &= members - 1) {
            const PassingBin passing{
                {blockIdx.x, lowestBit(members)}, middle % kMiddleCount, bin % kBins};
            const u64 slot = shuffleWide(laneId() == 0 ? vendor::fetchAdd(queue.count, 1) : 0, 0);
            if (laneId() == 0) queue.store(slot, passing);
            if (slot < queue.capacity) continue;
            tryBin(passing);
            if (isOverBudget()) return false;
        }
        return true;
    }

    // Those of the block's job in which one of its cells gains. A lane scores one member.
    __device__ void tryGainingSeeds(const CellTerm* terms, u32 termCount) const {
        const RootJob job = jobs[blockIdx.x];
        const u32 redraws = termCount * kRedrawsPerRoot;
        for (u32 i = threadIdx.x; i - laneId() < redraws; i += kBlockThreads) {
            u64 own = 0;
            const bool gains = i < redraws && search.gainsAt(terms, job.root, i, own);
            for (LaneMask lanes = vendor::ballot(gains); lanes != 0; lanes &= lanes - 1) {
                const u64 seed = shuffleWide(own, lowestBit(lanes));
                const JobSite at{blockIdx.x, laneId()};
                if (search.mayReachIn<WholeWarp>(seed, terms, termCount) &&
                    (u64{job.members} >> laneId() & 1) != 0)
                    search.offer(termsAt(at), at, seed, store);
            }
        }
    }

    SeedSearch search;
    const GroupCell* group;
    u32 groupCount;
    const RootJob* jobs;
    DeviceList<PassingBin> queue;
    SeedStore store;
};

// Waits for the whole block.
__device__ bool hasEnough(const SeedStore& store) {
    return vendor::anyInBlock(threadIdx.x == 0 && store.overBudget());
}

KERNEL void __launch_bounds__(kBlockThreads) binEveryMiddle(SeedArguments given, Items middles) {
    __shared__ CellTerm terms[kMostSiteCells];
    __shared__ WarpBins binsOfWarp[kBlockWarps];
    static_assert(sizeof(terms) + sizeof(binsOfWarp) + sizeof(given) <=
                  sharedBytesOf("plain-seeds"));
    if (hasEnough(given.store)) return;
    const RootJob job = given.jobs[blockIdx.x];
    const u32 cellCount = given.search.cellCount;
    for (u32 cell = threadIdx.x; cell < cellCount; cell += kBlockThreads)
        terms[cell] = CellTerm::of(job.site, given.search.cells[cell]);
    const SeedArguments& kept = keepInShared(given);
    if (middles.begin == 0) kept.tryGainingSeeds(terms, cellCount);
    WarpBins& bins = binsOfWarp[warpInBlock()];
    bins.clear();
    const SlimeRule rule = given.search.rule;
    const auto end = u32(middles.endWithin(kMiddleCount));
    for (u32 middle = u32(middles.begin) + warpInBlock(); middle < end; middle += kBlockWarps) {
        for (u32 cell = laneId(); cell < cellCount; cell += kWarpWidth) {
            const u64 input = terms[cell].inputOf(job.root | u64{middle} << kRootBits);
            if (rule.isEven(input)) bins.add(angleOf(rule, input), terms[cell].weight());
        }
        const auto tryBin = [&](u32 bin) { return kept.tryBinLaterIfRoom(1, middle, bin); };
        if (!bins.forPassing(given.search.least, tryBin)) return;
    }
}

// Whole warps make the call. False once the store has enough.
__device__ bool tryMiddle(u32 middle, const SeedArguments& kept, const JobCells& cells,
                          WarpBins& bins) {
    const SeedSearch& search = kept.search;
    for (u32 even = laneId(); even < cells.evenCount; even += kWarpWidth)
        bins.add(cells.angles[even].at(search.rule, middle), cells.weights[even]);
    return bins.forPassing(search.least, [&](u32 bin) {
        u32 members = kept.jobs[blockIdx.x].members;
        if (bitCount(members) > 1)
            members &= cells.membersThatMayReach<WholeWarp>(search, kept.group, middle, bin);
        return kept.tryBinLaterIfRoom(members, middle, bin);
    });
}

KERNEL void __launch_bounds__(kBlockThreads, blocksThatFit(4, "walk-seeds"))
    walkMiddles(SeedArguments given, MiddleWalk givenWalk) {
    __shared__ JobCells cells;
    __shared__ BinCounts<WindowNibbles> wide;
    __shared__ BinCounts<WindowNibbles> narrow;
    __shared__ SuspectList suspects;
    __shared__ WarpBins binsOfWarp[kBlockWarps];
    static_assert(sizeof(cells) + 2 * sizeof(wide) + sizeof(suspects) + sizeof(binsOfWarp) +
                      sizeof(given) + sizeof(givenWalk) <=
                  sharedBytesOf("walk-seeds"));
    if (hasEnough(given.store)) return;
    if (threadIdx.x == 0) cells.clear();
    const SeedArguments& kept = keepInShared(given);
    const MiddleWalk& walk = spareRegisters(givenWalk);
    for (u32 cell = threadIdx.x; cell < kept.groupCount; cell += kBlockThreads)
        cells.add<WholeWarp>(kept.search, walk, kept.jobs[blockIdx.x], kept.group, cell);
    __syncthreads();
    kept.tryGainingSeeds(cells.terms.data(), cells.count);
    const u32 least = cells.walked.leastFor(kept.search);
    if (anyLane(cells.walked.count() < least)) return;
    if (threadIdx.x < cells.walked.count()) walk.place(cells.walked, threadIdx.x);
    wide.fill(Windows::wide);
    narrow.fill(Windows::narrow);
    WarpBins& bins = binsOfWarp[warpInBlock()];
    bins.clear();
    __syncthreads();
    bool hasRoom = true;
    for (u32 done = 0; done < walk.count(); done += kBlockThreads) {
        const u32 count =
            suspects.fill(walk.suspectsOf(done + threadIdx.x, cells.walked, least, wide.lookup()));
        for (u32 i = threadIdx.x; anyLane(i < count && hasRoom); i += kBlockThreads) {
            const auto [thread, suspect] = suspects[std::min(i, count - 1)];
            const u32 steps =
                walk.stepsOf(done + thread, suspect, cells.walked, least, narrow.lookup());
            const u32 first = walk.firstMiddleOf(done + thread, suspect);
            hasRoom = forEachStep(first, i < count ? steps : 0, [&](u32 ofLane, u32 step) {
                return tryMiddle(walk.middleAfter(ofLane, step), kept, cells, bins);
            });
        }
        if (vendor::anyInBlock(!hasRoom)) return;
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
        : gpu_(gpu),
          tables_(tables),
          cells_(siteCellsOf(tables)),
          group_(groupCellsOf(cells_)),
          rule_(rule) {
        tablesOnDevice_.upload(gpu.stream, {&tables, 1});
        cellsOnDevice_.upload(gpu.stream, cells_);
        groupOnDevice_.upload(gpu.stream, group_);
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
            const SeedArguments arguments{search,
                                          groupOnDevice_.data(),
                                          u32(group_.size()),
                                          jobs,
                                          listIn(queue_, queued_.reserveZeroed(stream, 1)),
                                          {seeds}};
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
    std::vector<GroupCell> group_;
    SlimeRule rule_;
    Buffer<ScoreTables> tablesOnDevice_;
    Buffer<SiteCell> cellsOnDevice_;
    Buffer<GroupCell> groupOnDevice_;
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
