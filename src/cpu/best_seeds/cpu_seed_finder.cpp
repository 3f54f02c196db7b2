// The search for the best seeds on the CPU: a thread takes one job at a time.
#include <numeric>

#include "cpu/cpu_device.h"
#include "cpu/shared_list.h"

namespace slime::cpu {
namespace {

class JobSearch {
public:
    static constexpr u32 kWordsAtOnce = 32;

    JobSearch(const SeedSearch& search, RootJob job, u32 number,
              SharedList<ScoredSeed>::Part& seeds, const Stop* stop)
        : search_(search), stop_(stop), job_(job), number_(number), seeds_(seeds) {}

    void tryEveryMiddle() {
        const SiteTerms& site = siteOf(0);
        tryGainingSeeds(site.terms);
        for (u32 middle = 0; middle < kMiddleCount; ++middle)
            forPassingBins(middle, site.evens, site.weights.data(),
                           [&](u32 bin) { tryBin(0, middle, bin); });
    }

    void walkMiddles(const MiddleWalk& walk, std::span<const GroupCell> group) {
        JobCells cells;
        cells.fill(search_, walk, job_, group);
        tryGainingSeeds({cells.terms.data(), cells.count});
        const u32 least = cells.walked.leastFor(search_);
        if (cells.walked.count() < least) return;
        for (u32 i = 0; i < walk.count(); ++i)
            walk.forPassing(i, cells.walked, least,
                            [&](u32 middle) { tryMiddle(middle, cells, group); });
    }

    void push(const ScoredSeed& seed) { seeds_.push(seed); }

private:
    struct SiteTerms {
        std::vector<CellTerm> terms;
        std::vector<CellAngle> evens;
        std::vector<u16> weights;
    };

    // Most jobs never ask.
    const SiteTerms& siteOf(u32 member) {
        SiteTerms& site = sites_.at(member);
        for (size_t cell = site.terms.size(); cell < search_.cellCount; ++cell) {
            const CellTerm term = CellTerm::of(job_.siteOf(member), search_.cells[cell]);
            site.terms.push_back(term);
            if (!search_.rule.isEven(term.inputOf(job_.root))) continue;
            site.evens.push_back(CellAngle::of(search_.rule, term.inputOf(job_.root)));
            site.weights.push_back(u16(term.weight()));
        }
        return site;
    }

    void offer(u32 member, u64 seed) {
        search_.offer(siteOf(member).terms.data(), {number_, member}, seed, *this);
    }

    void tryGainingSeeds(std::span<const CellTerm> terms) {
        u64 seed = 0;
        for (u32 i = 0; i < terms.size() * kRedrawsPerRoot; ++i)
            if (search_.gainsAt(terms.data(), job_.root, i, seed) &&
                search_.mayReachIn<OneThread>(seed, terms.data(), u32(terms.size())))
                for (u32 members = job_.members; members != 0; members &= members - 1)
                    offer(lowestBit(members), seed);
    }

    void tryMiddle(u32 middle, const JobCells& cells, std::span<const GroupCell> group) {
        const std::span evens(cells.angles.data(), cells.evenCount);
        forPassingBins(middle, evens, cells.weights.data(), [&](u32 bin) {
            u32 members = job_.members;
            if (bitCount(members) > 1)
                members &= cells.membersThatMayReach<OneThread>(search_, group.data(), middle, bin);
            for (; members != 0; members &= members - 1) tryBin(lowestBit(members), middle, bin);
        });
    }

    // The bins from which an arc may weigh enough.
    template <class Take>
    void forPassingBins(u32 middle, std::span<const CellAngle> evens, const u16* weights,
                        Take take) {
        constexpr u32 kMiddlesBetweenStops = 64;
        if (++triedMiddles_ % kMiddlesBetweenStops == 0 && stop_ != nullptr && *stop_)
            isStopped_ = true;
        if (isStopped_ || seeds_.overBudget()) return;
        std::array<u32, kBins> bins{};
        for (size_t cell = 0; cell < evens.size(); ++cell)
            bins[evens[cell].at(search_.rule, middle) >> kBinShift] += weights[cell];
        u32 weight = std::accumulate(bins.begin(), bins.begin() + kBinsInArc, 0U);
        for (u32 bin = 0; bin < kBins; ++bin) {
            if (weight >= search_.least && !seeds_.overBudget()) take(bin);
            weight += bins[(bin + kBinsInArc) % kBins] - bins[bin];
        }
    }

    void tryBin(u32 member, u32 middle, u32 bin) {
        const SiteTerms& site = siteOf(member);
        const u64 seed = job_.root | u64{middle} << kRootBits;
        if (!search_.mayReachOnArcFrom<OneThread>(site.terms.data(), seed, bin)) return;
        angles_.resize(site.evens.size());
        for (size_t cell = 0; cell < angles_.size(); ++cell)
            angles_[cell] = site.evens[cell].at(search_.rule, middle);
        for (u32 i = 0; i < kTurnsInBin; ++i)
            if (const u32 turn = SeedSearch::turnFrom(bin, i);
                weightOnArc(site.weights, turn) >= search_.least)
                offer(member, turnedSeed(search_.rule, seed, turn));
    }

    // Far quicker than the exact rule.
    u32 weightOnArc(std::span<const u16> weights, u32 turn) const {
        u32 weight = 0;
        for (size_t cell = 0; cell < angles_.size(); ++cell)
            weight += weights[cell] & (0 - u32{angles_[cell] + (turn << kTurnShift) <= kSlimeArc});
        return weight;
    }

    const SeedSearch& search_;
    const Stop* stop_;
    u32 triedMiddles_ = 0;
    bool isStopped_ = false;
    RootJob job_;
    u32 number_;
    SharedList<ScoredSeed>::Part& seeds_;
    std::array<SiteTerms, kSquareSites> sites_;
    std::vector<u32> angles_;
};

class CpuSeedFinder final : public BestSeedFinder {
public:
    CpuSeedFinder(ThreadPool& pool, const ScoreTables& tables, SlimeRule rule)
        : pool_(pool),
          tables_(tables),
          cells_(siteCellsOf(tables)),
          group_(groupCellsOf(cells_)),
          rule_(rule) {}

    SeedResult run(const SeedBatch& batch) override {
        const SeedSearch search = batch.viewWith(tables_, cells_, rule_);
        const MiddleWalk walk(rule_);
        SharedList<ScoredSeed> seeds(pool_.size(), batch.budget);
        pool_.forEach(batch.jobs.size(), 1, [&](u64 number, u64 /*end*/, u32 thread) {
            if (seeds.part(thread).overBudget() || (batch.stop != nullptr && *batch.stop)) return;
            JobSearch job(search, batch.jobs[number], u32(number), seeds.part(thread), batch.stop);
            batch.kernel->method == Method::walk ? job.walkMiddles(walk, group_)
                                                 : job.tryEveryMiddle();
        });
        const bool overBudget = seeds.overBudget();
        return {seeds.gather(), overBudget};
    }

private:
    ThreadPool& pool_;
    const ScoreTables& tables_;
    std::vector<SiteCell> cells_;
    std::vector<GroupCell> group_;
    SlimeRule rule_;
};

}  // namespace

std::unique_ptr<BestSeedFinder> CpuDevice::bestSeedFinder(const ScoreTables& tables,
                                                          SlimeRule rule) {
    return std::make_unique<CpuSeedFinder>(pool_, tables, rule);
}

}  // namespace slime::cpu
