#include "tasks/farm/farm_lister.h"

#include "io/text/messages.h"
#include "tasks/common/recheck.h"
#include "tasks/farm/recount.h"

namespace slime {
namespace {

class FarmLister final : public Lister {
public:
    FarmLister(const FarmRules& rules, std::unique_ptr<SiteList> list, bool fullSeeds,
               ResultSink& rows)
        : rules_(rules),
          recounter_(rules),
          list_(std::move(list)),
          fullSeeds_(fullSeeds),
          rows_(rows) {}

    void add(const Row& row) override {
        const Site stored{
            row.numbers[0], {i32(row.numbers[1]), i32(row.numbers[2])}, u32(row.numbers[3])};
        if (const std::optional<Site> site = recounter_.placed(stored)) list_->add(*site);
    }

    void finish() override {
        const std::vector<Site> sites = list_->listed();
        for (Site site : sites) {
            std::vector<i64> worlds;
            fullSeeds_ ? appendRolledWorlds(u64(site.seed), worlds) : worlds.push_back(site.seed);
            for (const i64 world : worlds) {
                site.seed = world;
                addRow(site, recounter_.require(site));
            }
        }
        listed_ = sites.size();
        if (!sites.empty() && rules_.by != ScoreBy::fewest)
            best_ = recounter_.require(sites.front()).standing;
    }

    u64 keptOf(u64 /*matches*/) const override { return listed_; }
    std::string describe(u64 matches) const override { return counted(matches, "farm", "farms"); }

    void remark(Observer& observer) const override {
        if (!best_) return;
        observer.say(
            "For the first row, stand at x = {}, z = {}, {} above the farm's floor. Slimes can "
            "then spawn on {} of that floor.",
            best_->x, best_->z, counted(rules_.height, "block", "blocks"),
            counted(u64(best_->spawningBlocks), "block", "blocks"));
        observer.note(
            "The floor must be below y = 40. Mushroom fields and the deep dark spawn no slimes, so "
            "check the biome.");
    }

private:
    void addRow(const Site& site, const Recount& found) const {
        const auto [x, z, blocks] = found.standing;
        const std::string label = fmt::format(
            "{} {}", rules_.by == ScoreBy::blocks ? u32(blocks) : found.chunks, rules_.unit());
        rows_.row(std::array<Value, 8>{site.seed, site.at.x, site.at.z, found.chunks, x, z, blocks,
                                       label});
    }

    const FarmRules& rules_;
    Recounter recounter_;
    std::unique_ptr<SiteList> list_;
    bool fullSeeds_;
    ResultSink& rows_;
    u64 listed_ = 0;
    std::optional<reference::Standing> best_;
};

}  // namespace

void addSiteRow(RowSink& sink, const Site& site) {
    sink.add({"site", std::array<i64, 4>{site.seed, site.at.x, site.at.z, site.score}});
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
    return {.columns = {{"seed", seed},
                        {"x", chunk},
                        {"z", chunk},
                        {"chunks", count},
                        {"block_x", block},
                        {"block_z", block},
                        {"blocks", count},
                        {"label", label, Audience::people}},
            .seeds = ResultHeading::Seeds::ranked,
            .places = {
                {"Farm", rules.ranking.centerBlock.value_or(cornerOfChunk(rules.ranking.center))}}};
}

std::unique_ptr<Lister> farmLister(const FarmRules& rules, std::unique_ptr<SiteList> list,
                                   bool fullSeeds, ResultSink& rows) {
    return std::make_unique<FarmLister>(rules, std::move(list), fullSeeds, rows);
}

}  // namespace slime
