// The hunt's rating of roots on the CPU.
#include "cpu/cpu_device.h"
#include "cpu/shared_list.h"

namespace slime::cpu {
namespace {

RatedRoot rateRoot(const RootRating& rating, RatedRoot root, u32 middles) {
    const SeedSearch& search = rating.search;
    std::array<CellAngle, kSmallFrameCells> evens;
    u32 count = 0;
    for (u32 cell = 0; cell < search.cellCount; ++cell) {
        const u64 input = rating.inputOf(root, cell);
        evens[count] = CellAngle::of(search.rule, input);
        count += u32{search.rule.isEven(input)};
    }
    u32 sum = 0;
    u32 squares = 0;
    for (u32 i = 0; i < middles; ++i) {
        const u32 fullest = rating.fullestAt(i, evens.data(), count, CountsOfBins<Windows::wide>());
        sum += fullest;
        squares += fullest * fullest;
    }
    return RootRating::rated(root, middles, sum, squares);
}

class CpuRootRater final : public RootRater {
public:
    CpuRootRater(ThreadPool& pool, std::span<const SiteCell> cells, SlimeRule rule)
        : pool_(pool),
          cells_(cells.begin(), cells.end()),
          rule_(rule),
          evenBits_(evenBitsOf(rule)) {}

    std::vector<u32> mostEvens(std::span<const Position> sites, u32 stride) override {
        const RootRating rating = ratingOf(sites);
        std::vector<u32> most(rating.groupCount() / stride);
        forEach(most.size(), [&](u32 i, u32 /*thread*/) {
            most[i] = rating.countsOf(i * stride, EvenWord{evenBits_.data()}).most();
        });
        return most;
    }

    std::vector<RatedRoot> rateRich(std::span<const Position> sites, u32 leastEvens, u32 middles,
                                    const Stop& stop) override {
        const RootRating rating = ratingOf(sites);
        SharedList<RatedRoot> roots(pool_.size(), kMostRatedRoots);
        forEach(rating.groupCount(), [&](u32 group, u32 thread) {
            if (!roots.part(thread).overBudget())
                rating.listRich(group, leastEvens, EvenWord{evenBits_.data()}, roots.part(thread));
        });
        return rate(sites, roots.gather(), middles, stop);
    }

    std::vector<RatedRoot> rate(std::span<const Position> sites, std::vector<RatedRoot> roots,
                                u32 middles, const Stop& stop) override {
        const RootRating rating = ratingOf(sites);
        forEach(roots.size(), [&](u32 i, u32 /*thread*/) {
            if (!stop) roots[i] = rateRoot(rating, roots[i], middles);
        });
        return roots;
    }

private:
    struct EvenWord {
        const u32* words;

        u32 operator()(size_t first, size_t i) const { return words[first + i]; }
    };

    RootRating ratingOf(std::span<const Position> sites) const {
        return {{nullptr, cells_.data(), u32(cells_.size()), rule_, 0},
                sites.data(),
                u32(sites.size())};
    }

    template <class Work>
    void forEach(u64 count, Work work) {
        pool_.forEach(count, 256, [&](u64 begin, u64 end, u32 thread) {
            for (u64 i = begin; i < end; ++i) work(u32(i), thread);
        });
    }

    ThreadPool& pool_;
    std::vector<SiteCell> cells_;
    SlimeRule rule_;
    std::vector<u32> evenBits_;
};

}  // namespace

std::unique_ptr<RootRater> CpuDevice::rootRater(std::span<const SiteCell> cells, SlimeRule rule) {
    return std::make_unique<CpuRootRater>(pool_, cells, rule);
}

}  // namespace slime::cpu
