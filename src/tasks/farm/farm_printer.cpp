#include "tasks/farm/farm_printer.h"

#include "io/write/place_list.h"
#include "io/write/seed_list.h"
#include "tasks/farm/recount.h"
#include "tasks/recheck.h"

namespace slime {
namespace {

class FarmPrinter final : public Printer {
public:
    FarmPrinter(const ResultStyle& style, const FarmRules& rules, std::unique_ptr<SiteList> list,
                Output& output)
        : style_(style), rules_(rules), output_(output), list_(std::move(list)) {}

    void add(const Row& row) override {
        list_->add(
            {row.numbers[0], {i32(row.numbers[1]), i32(row.numbers[2])}, u32(row.numbers[3])});
    }

    void finish() override {
        const std::vector<Site> sites = list_->listed();
        const Recounter recounter(rules_.score(), rules_.rule);
        if (style_.isCsv()) output_.add("seed,x,z,chunks,block_x,block_z,blocks\n");
        PlaceList places(style_.format, "Farm", {"chunks", "blocks"}, rules_.ranking.center);
        std::vector<i64> seeds;
        for (Site site : sites) {
            std::vector<i64> worlds;
            style_.fullSeeds ? appendRolledWorlds(u64(site.seed), worlds)
                             : worlds.push_back(site.seed);
            for (const i64 world : worlds) {
                site.seed = world;
                const Recount found = recounter.require(site);
                if (style_.holdsSeeds())
                    seeds.push_back(world);
                else if (style_.listsPlaces())
                    places.add(placeOf(site, found));
                else
                    addRow(site, found);
            }
        }
        style_.listsPlaces() ? places.write(output_)
                             : writeDistinctSeeds(seeds, style_.format, output_);
        listed_ = sites.size();
        if (!sites.empty() && rules_.by != ScoreBy::fewest)
            sayWhereToStand(recounter.require(sites.front()));
    }

    u64 keptOf(u64 /*matches*/) const override { return listed_; }
    std::string describe(u64 matches) const override { return counted(matches, "farm", "farms"); }

private:
    Place placeOf(const Site& site, const Recount& found) const {
        const auto blocks = u32(found.standing.spawningBlocks);
        return {site.seed,
                site.at,
                {found.standing.x, found.standing.z},
                fmt::format("{} {}", rules_.by == ScoreBy::blocks ? blocks : found.chunks,
                            rules_.unit()),
                {withCommas(found.chunks), withCommas(blocks)}};
    }

    void addRow(const Site& site, const Recount& found) {
        const char* form =
            style_.isCsv()
                ? "{},{},{},{},{},{},{}\n"
                : R"({{"seed":{},"x":{},"z":{},"chunks":{},"block_x":{},"block_z":{},"blocks":{}}})"
                  "\n";
        output_.add(fmt::format(fmt::runtime(form), style_.seedText(site.seed), site.at.x,
                                site.at.z, found.chunks, found.standing.x, found.standing.z,
                                found.standing.spawningBlocks));
    }

    void sayWhereToStand(const Recount& best) const {
        note(
            "For the first row, stand at x = {}, z = {}, {} above the farm's floor. Slimes can "
            "then spawn on {} of that floor.",
            best.standing.x, best.standing.z, counted(rules_.height, "block", "blocks"),
            counted(u64(best.standing.spawningBlocks), "block", "blocks"));
        note(
            "The floor must be below y = 40. Mushroom fields and the deep dark spawn no slimes, so "
            "check the biome.");
    }

    ResultStyle style_;
    const FarmRules& rules_;
    Output& output_;
    std::unique_ptr<SiteList> list_;
    u64 listed_ = 0;
};

}  // namespace

void addSiteRow(RowSink& sink, const Site& site) {
    sink.add({"site", std::array<i64, 4>{site.seed, site.at.x, site.at.z, site.score}});
}

std::unique_ptr<Printer> farmPrinter(const ResultStyle& style, const FarmRules& rules,
                                     std::unique_ptr<SiteList> list, Output& output) {
    return std::make_unique<FarmPrinter>(style, rules, std::move(list), output);
}

}  // namespace slime
