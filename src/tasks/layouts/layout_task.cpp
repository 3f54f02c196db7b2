#include "tasks/layouts/layout_task.h"

#include "tasks/common/self_check.h"
#include "tasks/layouts/first_seed.h"

namespace slime {
namespace {

std::vector<u32> blocksToStandOn(const FarmRules& rules, Position site) {
    if (rules.by != ScoreBy::blocks) return {0};
    const Block corner = cornerOfChunk(site);
    std::vector<u32> blocks;
    for (u32 block = 0; block < kChunkSide * kChunkSide; ++block)
        if (!rules.area ||
            rules.area->contains({corner.x + block / kChunkSide, corner.z + block % kChunkSide}))
            blocks.push_back(block);
    return blocks;
}

class SiteLayouts {
public:
    SiteLayouts(Device& device, const FarmRules& rules, RootSearch& search, Position site)
        : board_(search.board),
          site_(site),
          order_(*search.tables, blocksToStandOn(rules, site)),
          seeds_(device, siteCellsOf(*search.tables), search.rule, site) {}

    // Appends the rows that the board keeps. False if `stop` cut it short.
    bool search(const Stop& stop, std::vector<Site>& rows) {
        while (const std::optional<Layout> layout = order_.next()) {
            if (layout->score < board_.cutoffAt(site_)) break;
            const u64 seed = firstSeedOf(*layout, stop);
            if (stop) return false;
            const Site row{i64(seed), site_, layout->score};
            if (seed != kNoSeed && board_.kept(row)) rows.push_back(row);
        }
        return true;
    }

private:
    // Among the seeds in which the layout's block is the best one. A slime chunk out of its range
    // can make another the best, and so can any more of them.
    // NOLINTNEXTLINE(misc-no-recursion): each level settles another cell.
    u64 firstSeedOf(Layout layout, const Stop& stop) const {
        if (stop || order_.bestBlockFor(layout.slime) != layout.block) return kNoSeed;
        const std::optional<u64> first = seeds_.with(layout.slime, layout.notSlime, stop);
        if (!first || order_.bestBlockFor(seeds_.slimeIn(*first)) == layout.block)
            return first.value_or(kNoSeed);
        u64 least = kNoSeed;
        for (CellSet others = seeds_.slimeIn(*first) & ~layout.slime; others != 0;
             others &= others - 1) {
            const CellSet cell = 1U << lowestBit(others);
            Layout without = layout;
            without.notSlime |= cell;
            least = std::min(least, firstSeedOf(without, stop));
            layout.slime |= cell;
        }
        return least;
    }

    SeedBoard& board_;
    Position site_;
    LayoutOrder order_;
    FirstSeeds seeds_;
};

bool solvesKnownLayout(Device& device) {
    const KnownCase known = KnownCase::redrawnBlock();
    return known.isAnsweredBy(device.solver(known.pattern, SlimeRule(), {})->run({{known.at}}, {}));
}

class LayoutWorker final : public Worker {
public:
    LayoutWorker(Device& device, const FarmQuery& query, const RootPlan& plan, RootSearch& search)
        : device_(device), query_(query), plan_(plan), search_(search), check_(device, [&] {
              return solvesKnownLayout(device);
          }) {}

    bool run(std::span<const u32> units, Outbox& outbox, Stop& stop) override {
        const Stopwatch watch;
        const Span sites = plan_.lotsOf(units.front());
        std::vector<Site> rows;
        Tally tally;
        while (tally.positions < sites.count &&
               SiteLayouts(device_, query_.rules, search_,
                           query_.where.at(sites.first + tally.positions))
                   .search(stop, rows))
            ++tally.positions;
        check_.runIfDue();
        search_.searchMs += watch.ms();
        tally.microseconds = u64(1000 * watch.ms());
        outbox.post(double(tally.positions), 0, [](UnitSink& /*sink*/) {});
        return postSites(outbox, units.front(), std::move(rows), tally,
                         tally.positions == sites.count);
    }

private:
    Device& device_;
    const FarmQuery& query_;
    const RootPlan& plan_;
    RootSearch& search_;
    SelfCheck check_;
};

}  // namespace

// Run directories depend on these figures. A long list reaches layouts that many seeds share.
bool hasFewLayouts(const FarmRules& rules) {
    constexpr u64 kShortList = 1000;
    const std::unique_ptr<ScoreTables> tables = ScoreTables::of(rules.score());
    const size_t cells = siteCellsOf(*tables).size();
    if (rules.by == ScoreBy::blocks) return cells <= 25 && tables->scale == 1;
    return cells <= (rules.ranking.top != 0 && rules.ranking.top <= kShortList ? 16 : 20);
}

LayoutTask::LayoutTask(Devices devices, FarmQuery query, std::string where)
    : RootTask(std::move(devices), std::move(query), std::move(where)),
      plan_(query_.where.size(), query_.rules) {
    plan_.noun = "site";
    plan_.slowShare = 0;
    plan_.listingThreads = hostThreads();
}

std::unique_ptr<Worker> LayoutTask::worker(Device& device) {
    return std::make_unique<LayoutWorker>(device, query_, plan_, search_);
}

// The first sites set the cutoff, and take the longest. The later ones stand for the rest.
double LayoutTask::forecastSeconds() {
    constexpr double kSampleSeconds = 1;
    RootSearch sample(query_.rules, nullptr);
    Stop stop;
    stop.setTimeLimit(kSampleSeconds);
    std::vector<Site> rows;
    std::vector<double> ends = {0};
    const Stopwatch watch;
    const u64 sites = query_.where.size();
    for (u64 site = 0; site < sites && !stop; ++site) {
        SiteLayouts(firstDevice(), query_.rules, sample, query_.where.at(site)).search(stop, rows);
        ends.push_back(watch.ms() / 1000);
    }
    const size_t done = ends.size() - 1;
    const size_t early = done / 2;
    const double perSite = (ends.back() - ends[early]) / double(done - early);
    return (ends.back() + perSite * double(sites - done)) / deviceCount();
}

std::string LayoutTask::describe(const Tally& done, bool isWhole) const {
    if (isWhole) return "Searched every seed at " + describeSites();
    return fmt::format("Not proven: finished {} of {}", withCommas(done.positions),
                       describeSites());
}

}  // namespace slime
