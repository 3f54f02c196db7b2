#include "tasks/farm/farm_lister.h"

#include "core/thread_pool.h"
#include "io/text/messages.h"
#include "tasks/common/recheck.h"
#include "tasks/farm/build_planner.h"
#include "tasks/farm/full_seeds.h"

namespace slime {
namespace {

class FarmLister final : public Lister {
public:
    FarmLister(const FarmRules& rules, std::unique_ptr<SiteList> list, SeedsShown shown,
               u32 threads, ResultSink& rows)
        : rules_(rules),
          recounter_(shown == SeedsShown::searched ? rules : rules.withoutBiomes()),
          list_(std::move(list)),
          shown_(shown),
          pool_(threads),
          rows_(rows) {
        if (shown != SeedsShown::searched && rules.biomes) ofFullSeeds_.emplace(rules);
    }

    // A stored score is exact, and lacks only its standing block.
    void add(const Row& row) override {
        const Site stored = siteIn(row);
        if (!rules_.ranking.centerBlock) return list_->add(stored);
        if (const std::optional<Site> site = recounter_.placed(stored)) list_->add(*site);
    }

    void finish() override { list(list_->listed()); }

    void list(std::span<const Site> sites) {
        constexpr size_t kSitesAtOnce = 4096;
        for (size_t first = 0; first < sites.size(); first += kSitesAtOnce) {
            std::vector<Listed> listed(std::min(sites.size() - first, kSitesAtOnce));
            pool_.forEach(listed.size(), 1, [&](u64 i, u64 /*end*/, u32 /*thread*/) {
                listed[i] = listedFor(sites[first + i]);
            });
            for (const Listed& each : listed) addRows(each);
        }
        listed_ = sites.size();
    }

    u64 keptOf(u64 /*matches*/) const override { return listed_; }
    std::string describe(u64 matches) const override { return counted(matches, "farm", "farms"); }

    void remark(Observer& observer) const override {
        if (rules_.biomes) rules_.biomes->noteDamage(observer);
        if (!best_ || rules_.by == ScoreBy::fewest) return;
        observer.say(
            "For the first row, stand at x = {}, z = {}, with your feet at y = {}. Slimes can then "
            "spawn on {} {}.",
            best_->x, best_->z, rules_.feetY(),
            counted(u64(best_->spawningBlocks), "block", "blocks"), rules_.describeFloors());
    }

private:
    struct Listed {
        Position at;
        Recount found;
        std::vector<i64> seeds;
    };

    Listed listedFor(const Site& site) const {
        Listed listed{site.at, recounter_.require(site), {}};
        const reference::Standing standing = listed.found.standing;
        if (shown_ != SeedsShown::rolled) {
            listed.seeds = {ofFullSeeds_
                                ? firstFullSeedWithoutLoss(*ofFullSeeds_, site.seed, standing)
                                : site.seed};
            return listed;
        }
        appendRolledWorlds(u64(site.seed), listed.seeds);
        std::erase_if(listed.seeds, [&](i64 seed) {
            return ofFullSeeds_ && !losesNoBlock(*ofFullSeeds_, seed, standing);
        });
        return listed;
    }

    void addRows(const Listed& listed) {
        const auto& [chunks, standing] = listed.found;
        const auto [x, z, blocks] = standing;
        const std::string label = fmt::format(
            "{} {}", rules_.by == ScoreBy::blocks ? u32(blocks) : chunks, rules_.unit());
        if (rules_.rule.isBedrock())
            return rows_.row(std::array<Value, 5>{0, listed.at.x, listed.at.z, chunks, label});
        for (const i64 seed : listed.seeds) {
            rows_.row(
                std::array<Value, 8>{seed, listed.at.x, listed.at.z, chunks, x, z, blocks, label});
            if (!best_) best_ = standing;
        }
    }

    const FarmRules& rules_;
    // As the search has scored.
    Recounter recounter_;
    std::optional<Recounter> ofFullSeeds_;
    std::unique_ptr<SiteList> list_;
    SeedsShown shown_;
    ThreadPool pool_;
    ResultSink& rows_;
    u64 listed_ = 0;
    std::optional<reference::Standing> best_;
};

}  // namespace

void addSiteRow(RowSink& sink, const Site& site) {
    sink.add({"site", std::array<i64, 4>{site.seed, site.at.x, site.at.z, site.score}});
}

Site siteIn(const Row& row) {
    return {row.numbers[0], {i32(row.numbers[1]), i32(row.numbers[2])}, u32(row.numbers[3])};
}

bool postSites(Outbox& outbox, u32 unit, std::vector<Site> sites, Tally tally, bool isWhole) {
    tally.matches = sites.size();
    const size_t bytes = sites.size() * sizeof(Site);
    outbox.post(0, bytes, [=, sites = std::move(sites)](UnitSink& sink) {
        for (const Site& site : sites) addSiteRow(sink, site);
        isWhole ? sink.endUnit(unit, tally) : sink.cutShort(tally);
    });
    return isWhole;
}

ResultHeading farmHeading(const FarmRules& rules) {
    using enum ColumnType;
    ResultHeading heading{
        .columns = {{"seed", seed},
                    {"x", chunk},
                    {"z", chunk},
                    {"chunks", count},
                    {"block_x", block},
                    {"block_z", block},
                    {"blocks", count},
                    {"label", label, Audience::people}},
        .seeds = ResultHeading::Seeds::ranked,
        .places = {{"Farm",
                    rules.ranking.centerBlock.value_or(cornerOfChunk(rules.ranking.center))}},
        .planOf = [rules, recounter = std::optional<Recounter>()](i64 world, Block stand) mutable {
            if (!recounter) recounter.emplace(rules);
            return planFarm(rules, *recounter, world, stand);
        }};
    // Where to stand, and on how many blocks slimes then spawn, follow from Java's ranges.
    if (rules.rule.isBedrock())
        std::erase_if(heading.columns,
                      [](const ResultColumn& column) { return column.name.starts_with("block"); });
    return heading;
}

void listSites(const FarmRules& rules, std::span<const Site> sites, SeedsShown shown,
               ResultSink& rows) {
    FarmLister(rules, nullptr, shown, 1, rows).list(sites);
}

std::unique_ptr<Lister> farmLister(const FarmRules& rules, std::unique_ptr<SiteList> list,
                                   SeedsShown shown, u32 threads, ResultSink& rows) {
    return std::make_unique<FarmLister>(rules, std::move(list), shown, threads, rows);
}

}  // namespace slime
