// The hunt's rating of roots on the CPU.
#include "cpu/best_seeds/bin_counts.h"
#include "cpu/cpu_device.h"

namespace slime::cpu {
namespace {

RatedRoot rateRoot(const RootRating& rating, Position site, RatedRoot root) {
    const SeedSearch& search = rating.search;
    std::array<CellAngle, kSmallFrameCells> evens;
    u32 count = 0;
    for (u32 cell = 0; cell < search.cellCount; ++cell) {
        const u64 input = CellTerm::of(site, search.cells[cell]).inputOf(root.root);
        evens[count] = CellAngle::of(search.rule, input);
        count += u32{search.rule.isEven(input)};
    }
    u32 sum = 0;
    u32 squares = 0;
    for (u32 i = 0; i < rating.middles; ++i) {
        const u32 fullest = rating.fullestAt(i, evens.data(), count, BinCounts());
        sum += fullest;
        squares += fullest * fullest;
    }
    return rating.rated(root, sum, squares);
}

class CpuRootRater final : public RootRater {
public:
    CpuRootRater(ThreadPool& pool, std::span<const SiteCell> cells, SlimeRule rule)
        : pool_(pool),
          cells_(cells.begin(), cells.end()),
          rule_(rule),
          evenBits_(evenBitsOf(rule)) {}

    std::vector<RatedRoot> rate(std::span<const Position> sites, RootSample sample, u32 middles,
                                std::vector<RatedRoot> roots) override {
        constexpr u64 kGrain = 256;
        const RootRating rating{{nullptr, cells_.data(), u32(cells_.size()), rule_, 0, 0},
                                sites.data(),
                                u32(sites.size()),
                                sample,
                                middles};
        if (roots.empty()) {
            roots.resize(rating.rootCount());
            pool_.forEach(rating.groupCount(), kGrain, [&](u64 begin, u64 end, u32 /*thread*/) {
                for (auto group = u32(begin); group < end; ++group)
                    rating.pickRichest(evenBits_.data(), group, roots.data());
            });
        }
        pool_.forEach(roots.size(), kGrain, [&](u64 begin, u64 end, u32 /*thread*/) {
            for (auto i = u32(begin); i < end; ++i)
                roots[i] = rateRoot(rating, rating.siteOf(i), roots[i]);
        });
        return roots;
    }

private:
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
