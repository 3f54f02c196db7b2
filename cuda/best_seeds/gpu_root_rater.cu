// The hunt's rating of roots on a GPU.
#include "best_seeds/bin_counts.cuh"

namespace slime::gpu {
namespace {

__global__ void __launch_bounds__(kBlockThreads)
    pickRichRoots(RootRating rating, const u32* evenBits, RatedRoot* roots) {
    for (auto group = u32(firstThreadItem()); group < rating.groupCount();
         group += u32(threadStride()))
        rating.pickRichest(evenBits, group, roots);
}

// A warp takes one root, and a lane one of its middles.
__global__ void __launch_bounds__(kBlockThreads) rateRoots(RootRating rating, RatedRoot* roots) {
    __shared__ BinCounts counts;
    __shared__ CellAngle evensOfWarp[kBlockWarps][kSmallFrameCells];
    counts.fill();
    __syncthreads();
    const SeedSearch& search = rating.search;
    CellAngle* evens = evensOfWarp[warpInBlock()];
    for (auto i = u32(firstWarpItem()); i < rating.rootCount(); i += u32(warpStride())) {
        const Position site = rating.siteOf(i);
        const RatedRoot root = roots[i];
        u32 count = 0;
        for (u32 cell = laneId(); cell - laneId() < search.cellCount; cell += kWarpWidth) {
            const u64 input = CellTerm::of(site, search.cells[std::min(cell, search.cellCount - 1)])
                                  .inputOf(root.root);
            const bool isEven = cell < search.cellCount && search.rule.isEven(input);
            const LaneMask lanes = vendor::ballot(isEven);
            if (isEven) evens[count + rankIn(lanes)] = CellAngle::of(search.rule, input);
            count += bitCount(lanes);
        }
        vendor::syncWarp();
        u32 sum = 0;
        u32 squares = 0;
        for (u32 middle = laneId(); middle < rating.middles; middle += kWarpWidth) {
            const u32 fullest = rating.fullestAt(middle, evens, count, counts.lookup());
            sum += fullest;
            squares += fullest * fullest;
        }
        sum = warpSum(sum);
        squares = warpSum(squares);
        if (laneId() == 0) roots[i] = rating.rated(root, sum, squares);
        vendor::syncWarp();
    }
}

class GpuRootRater final : public RootRater {
public:
    GpuRootRater(Gpu& gpu, std::span<const SiteCell> cells, SlimeRule rule)
        : gpu_(gpu),
          search_{nullptr, cells_.upload(gpu.stream, cells), u32(cells.size()), rule, 0, 0} {
        const std::vector<u32> evenBits = evenBitsOf(rule);
        evenBits_.upload(gpu.stream, evenBits);
        gpu.stream.wait();
    }

    std::vector<RatedRoot> rate(std::span<const Position> sites, RootSample sample, u32 middles,
                                std::vector<RatedRoot> roots) override {
        const vendor::Stream& stream = gpu_.use().stream;
        const RootRating rating{search_, sites_.upload(stream, sites), u32(sites.size()), sample,
                                middles};
        roots_.reserve(rating.rootCount());
        if (roots.empty())
            gpu_.launch<pickRichRoots>(rating, evenBits_.data(), roots_.data());
        else
            roots_.upload(stream, roots);
        gpu_.launch<rateRoots>(rating, roots_.data());
        return roots_.download(stream, rating.rootCount());
    }

private:
    Gpu& gpu_;
    Buffer<SiteCell> cells_;
    SeedSearch search_;
    Buffer<u32> evenBits_;
    Buffer<Position> sites_;
    Buffer<RatedRoot> roots_;
};

}  // namespace

std::unique_ptr<RootRater> Gpu::rootRater(std::span<const SiteCell> cells, SlimeRule rule) {
    return std::make_unique<GpuRootRater>(use(), cells, rule);
}

}  // namespace slime::gpu
