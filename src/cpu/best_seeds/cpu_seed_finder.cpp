// The search for the best seeds on the CPU: a thread takes one job at a time.
#include "cpu/best_seeds/bin_counts.h"
#include "cpu/cpu_device.h"
#include "cpu/shared_list.h"

namespace slime::cpu {
namespace {

class JobSearch {
public:
    static constexpr u32 kWordsAtOnce = 32;

    JobSearch(const SeedSearch& search, RootJob job, u32 number,
              SharedList<ScoredSeed>::Part& seeds, const Stop* stop)
        : search_(search), stop_(stop), root_(job.root), number_(number), seeds_(seeds) {
        for (const SiteCell& cell : std::span(search.cells, search.cellCount)) {
            terms_.push_back(CellTerm::of(job.site, cell));
            if (!search.rule.isEven(terms_.back().inputOf(root_))) continue;
            evens_.push_back(CellAngle::of(search.rule, terms_.back().inputOf(root_)));
            weights_.push_back(cell.weight);
        }
        angles_.resize(evens_.size());
    }

    void tryGainingSeeds() {
        u64 seed = 0;
        for (u32 i = 0; i < search_.redrawCount(); ++i)
            if (search_.gainsAt(terms_.data(), root_, i, seed)) offer(seed);
    }

    void tryEveryMiddle() {
        for (u32 middle = 0; middle < kMiddleCount; ++middle) tryMiddle(middle);
    }

    void walkMiddles(const MiddleWalk& walk) {
        WalkCells cells;
        for (u32 cell = 0; cell < terms_.size(); ++cell)
            walk.addKey(cells, cell, terms_[cell], root_);
        for (u32 cell = 0; cell < terms_.size(); ++cell)
            walk.place(cells, u32(terms_.size()), cell, terms_[cell], root_);
        if (cells.count < search_.leastChunks) return;
        for (u32 i = 0; i < walk.count(); ++i)
            for (u64 flags = walk.flagsOf(i, cells, search_.leastChunks, BinCounts()); flags != 0;
                 flags &= flags - 1)
                tryMiddle(walk.middleAt(i, lowestBit(flags)));
    }

    void push(const ScoredSeed& seed) { seeds_.push(seed); }

private:
    void offer(u64 seed) { search_.offer(terms_.data(), number_, seed, *this); }

    void tryMiddle(u32 middle) {
        constexpr u32 kMiddlesBetweenStops = 64;
        if (++triedMiddles_ % kMiddlesBetweenStops == 0 && stop_ != nullptr && *stop_)
            isStopped_ = true;
        if (isStopped_ || seeds_.overBudget()) return;
        const u64 seed = root_ | u64{middle} << kRootBits;
        std::array<u32, kBins> bins{};
        for (size_t cell = 0; cell < evens_.size(); ++cell)
            angles_[cell] = evens_[cell].at(search_.rule, middle);
        for (size_t cell = 0; cell < evens_.size(); ++cell)
            bins[angles_[cell] >> kBinShift] += weights_[cell];
        for (u32 bin = 0; bin < kBins && !seeds_.overBudget(); ++bin) {
            if (!search_.mayReachFrom(bins.data(), bin) ||
                !search_.mayReachOnArcFrom<OneThread>(terms_.data(), seed, bin))
                continue;
            for (u32 i = 0; i < kTurnsInBin; ++i)
                if (const u32 turn = SeedSearch::turnFrom(bin, i);
                    weightOnArc(turn) >= search_.least)
                    offer(turnedSeed(search_.rule, seed, turn));
        }
    }

    // Far quicker than the exact rule.
    u32 weightOnArc(u32 turn) const {
        u32 weight = 0;
        for (size_t cell = 0; cell < angles_.size(); ++cell)
            weight += weights_[cell] & (0 - u32{angles_[cell] + (turn << kTurnShift) <= kSlimeArc});
        return weight;
    }

    const SeedSearch& search_;
    const Stop* stop_;
    u32 triedMiddles_ = 0;
    bool isStopped_ = false;
    u32 root_;
    u32 number_;
    SharedList<ScoredSeed>::Part& seeds_;
    std::vector<CellTerm> terms_;
    std::vector<CellAngle> evens_;
    std::vector<u32> weights_;
    std::vector<u32> angles_;
};

class CpuSeedFinder final : public BestSeedFinder {
public:
    CpuSeedFinder(ThreadPool& pool, const ScoreTables& tables, SlimeRule rule)
        : pool_(pool), tables_(tables), cells_(siteCellsOf(tables)), rule_(rule) {}

    SeedResult run(const SeedBatch& batch) override {
        const SeedSearch search = batch.viewWith(tables_, cells_, rule_);
        const MiddleWalk walk(rule_);
        SharedList<ScoredSeed> seeds(pool_.size(), batch.budget);
        pool_.forEach(batch.jobs.size(), 1, [&](u64 number, u64 /*end*/, u32 thread) {
            if (seeds.part(thread).overBudget() || (batch.stop != nullptr && *batch.stop)) return;
            JobSearch job(search, batch.jobs[number], u32(number), seeds.part(thread), batch.stop);
            job.tryGainingSeeds();
            batch.kernel->method == Method::walk ? job.walkMiddles(walk) : job.tryEveryMiddle();
        });
        const bool overBudget = seeds.overBudget();
        return {seeds.gather(), overBudget};
    }

private:
    ThreadPool& pool_;
    const ScoreTables& tables_;
    std::vector<SiteCell> cells_;
    SlimeRule rule_;
};

}  // namespace

std::unique_ptr<BestSeedFinder> CpuDevice::bestSeedFinder(const ScoreTables& tables,
                                                          SlimeRule rule) {
    return std::make_unique<CpuSeedFinder>(pool_, tables, rule);
}

}  // namespace slime::cpu
