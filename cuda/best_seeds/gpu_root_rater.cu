// The hunt's rating of roots on a GPU.
#include "best_seeds/bin_counts.cuh"

namespace slime::gpu {
namespace {

// Neighbouring threads take neighbouring groups, so one word of each group is stored side by side.
struct EvenWord {
    static constexpr u32 kRow = 2 * kRootGroups;

    static std::vector<u32> tableOf(SlimeRule rule) {
        const std::vector<u32> bits = evenBitsOf(rule);
        std::vector<u32> table(2 * kGroupWords * kRow);
        for (u32 i = 0; i < table.size(); ++i) table[i] = bits[i % kRow * kGroupWords + i / kRow];
        return table;
    }

    __device__ u32 operator()(u32 first, u32 i) const {
        return (words + (first % kGroupWords * kRow + first / kGroupWords))[i * kRow];
    }

    const u32* __restrict__ words;
};

KERNEL void __launch_bounds__(kBlockThreads)
    sampleEvenCounts(RootRating rating, EvenWord evenWord, u32 stride, u32* most) {
    for (u64 i = firstThreadItem(); i < rating.groupCount() / stride; i += threadStride())
        most[i] = rating.countsOf(u32(i) * stride, evenWord).most();
}

KERNEL void __launch_bounds__(kBlockThreads, 2)
    listRichRoots(RootRating rating, EvenWord evenWord, u32 leastEvens,
                  DeviceList<RatedRoot> roots) {
    for (u64 group = firstThreadItem(); group < rating.groupCount(); group += threadStride())
        rating.listRich(u32(group), leastEvens, evenWord, roots);
}

// A warp takes one root, and a lane some of its middles.
KERNEL void __launch_bounds__(kBlockThreads)
    rateRoots(RootRating rating, RatedRoot* roots, u32 rootCount, u32 middles) {
    __shared__ BinCounts<WindowCounts> counts;
    __shared__ CellAngle evensOfWarp[kBlockWarps][kSmallFrameCells];
    counts.fill(Windows::wide);
    __syncthreads();
    const auto countsOf = counts.lookup();
    const SeedSearch& search = rating.search;
    CellAngle* evens = evensOfWarp[warpInBlock()];
    for (u64 i = firstWarpItem(); i < rootCount; i += warpStride()) {
        const RatedRoot root = roots[i];
        u32 count = 0;
        for (u32 cell = laneId(); cell - laneId() < search.cellCount; cell += kWarpWidth) {
            const u64 input = rating.inputOf(root, std::min(cell, search.cellCount - 1));
            const bool isEven = cell < search.cellCount && search.rule.isEven(input);
            const LaneMask lanes = vendor::ballot(isEven);
            if (isEven) evens[count + rankIn(lanes)] = CellAngle::of(search.rule, input);
            count += bitCount(lanes);
        }
        vendor::syncWarp();
        u32 sum = 0;
        u32 squares = 0;
        for (u32 middle = laneId(); middle < middles; middle += kWarpWidth) {
            const u32 fullest = rating.fullestAt(middle, evens, count, countsOf);
            sum += fullest;
            squares += fullest * fullest;
        }
        sum = warpSum(sum);
        squares = warpSum(squares);
        if (laneId() == 0) roots[i] = RootRating::rated(root, middles, sum, squares);
        vendor::syncWarp();
    }
}

class GpuRootRater final : public RootRater {
public:
    GpuRootRater(Gpu& gpu, std::span<const SiteCell> cells, SlimeRule rule)
        : gpu_(gpu),
          search_{nullptr, cells_.upload(gpu.stream, cells), u32(cells.size()), rule, 0} {
        const std::vector<u32> table = EvenWord::tableOf(rule);
        evenWords_.upload(gpu.stream, table);
        gpu.stream.wait();
    }

    std::vector<u32> mostEvens(std::span<const Position> sites, u32 stride) override {
        const RootRating rating = ratingOf(sites);
        const u32 count = rating.groupCount() / stride;
        gpu_.launch<sampleEvenCounts>(rating, EvenWord{evenWords_.data()}, stride,
                                      most_.reserve(count));
        return most_.download(gpu_.stream, count);
    }

    std::vector<RatedRoot> rateRich(std::span<const Position> sites, u32 leastEvens, u32 middles,
                                    const Stop& /*stop*/) override {
        const RootRating rating = ratingOf(sites);
        const auto enqueue = [&](DeviceList<RatedRoot> roots) {
            gpu_.launch<listRichRoots>(rating, EvenWord{evenWords_.data()}, leastEvens, roots);
        };
        const u64 count = fillList(gpu_.stream, roots_, count_, enqueue, kMostRatedRoots);
        return rateListed(rating, std::min(count, kMostRatedRoots), middles);
    }

    std::vector<RatedRoot> rate(std::span<const Position> sites, std::vector<RatedRoot> roots,
                                u32 middles, const Stop& /*stop*/) override {
        const RootRating rating = ratingOf(sites);
        roots_.upload(gpu_.stream, roots);
        return rateListed(rating, roots.size(), middles);
    }

private:
    RootRating ratingOf(std::span<const Position> sites) {
        return {search_, sites_.upload(gpu_.use().stream, sites), u32(sites.size())};
    }

    std::vector<RatedRoot> rateListed(const RootRating& rating, u64 count, u32 middles) {
        gpu_.launch<rateRoots>(rating, roots_.data(), u32(count), middles);
        return roots_.download(gpu_.stream, count);
    }

    Gpu& gpu_;
    Buffer<SiteCell> cells_;
    SeedSearch search_;
    Buffer<u32> evenWords_;
    Buffer<Position> sites_;
    Buffer<u32> most_;
    Buffer<RatedRoot> roots_;
    Buffer<u64> count_;
};

}  // namespace

std::unique_ptr<RootRater> Gpu::rootRater(std::span<const SiteCell> cells, SlimeRule rule) {
    return std::make_unique<GpuRootRater>(use(), cells, rule);
}

}  // namespace slime::gpu
