#include "tasks/farm/farm_plan.h"

#include "tasks/farm/recount.h"
#include "tasks/solve/solve_printer.h"

namespace slime {
namespace {

constexpr std::array kScoreNames = {"blocks", "chunks", "fewest"};

class FarmPrinter final : public Printer {
public:
    FarmPrinter(const ResultStyle& style, const FarmRules& rules, Output& output)
        : style_(style), rules_(rules), output_(output), board_(rules.ranking) {
        refuseForKnownWorlds(style);
    }

    void add(const Row& row) override {
        board_.add(
            {row.numbers[0], {i32(row.numbers[1]), i32(row.numbers[2])}, u32(row.numbers[3])});
    }

    void finish() override {
        const std::vector<Site> sites = board_.listed();
        const Recounter recounter(rules_.score(), rules_.rule);
        MatchWriter seeds(style_, {}, output_);
        if (style_.format == Format::csv) output_.add("seed,x,z,chunks,block_x,block_z,blocks\n");
        for (const Site& site : sites) {
            const Recount found = recounter.require(site);
            style_.holdsSeeds() ? seeds.add(site.seed, site.at, 0) : addRow(site, found);
        }
        seeds.finish();
        listed_ = sites.size();
        if (!sites.empty() && rules_.by != ScoreBy::fewest)
            sayWhereToStand(recounter.require(sites.front()));
    }

    u64 keptOf(u64 /*matches*/) const override { return listed_; }
    std::string describe(u64 matches) const override { return counted(matches, "site", "sites"); }

private:
    void addRow(const Site& site, const Recount& found) {
        const char* form =
            style_.format == Format::csv
                ? "{},{},{},{},{},{},{}\n"
                : R"({{"seed":{},"x":{},"z":{},"chunks":{},"block_x":{},"block_z":{},"blocks":{}}})"
                  "\n";
        output_.add(fmt::format(fmt::runtime(form), site.seed, site.at.x, site.at.z, found.chunks,
                                found.standing.x, found.standing.z, found.standing.spawningBlocks));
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
    Leaderboard board_;
    u64 listed_ = 0;
};

}  // namespace

FarmPlan FarmPlan::in(const Manifest& manifest) {
    const auto number = [&](std::string_view name) { return manifest.get<i64>(name); };
    const auto by = ScoreBy(std::ranges::find(kScoreNames, manifest.get<std::string>("by")) -
                            kScoreNames.begin());
    const Ranking ranking{{i32(number("center_x")), i32(number("center_z"))},
                          u64(number("top")),
                          u32(number("at_least")),
                          u32(number("apart"))};
    return {StripLayout::in(manifest),
            {by, manifest.get<std::string>("mask"), u32(number("height")), ranking,
             SlimeRule(i32(number("slime_seed")))}};
}

void FarmPlan::addTo(Manifest& manifest) const {
    const Ranking& ranking = rules.ranking;
    manifest.add("by", std::string(kScoreNames.at(size_t(rules.by))))
        .add("mask", rules.mask)
        .add("height", rules.height);
    manifest.add("center_x", ranking.center.x).add("center_z", ranking.center.z);
    manifest.add("top", ranking.top)
        .add("at_least", ranking.leastScore)
        .add("apart", ranking.apart);
    manifest.add("slime_seed", rules.rule.slimeSeed()).add("rows_vary", ranking.top != 0);
}

std::unique_ptr<Printer> FarmPlan::printer(const ResultStyle& style, Output& output) const {
    return std::make_unique<FarmPrinter>(style, rules, output);
}

}  // namespace slime
