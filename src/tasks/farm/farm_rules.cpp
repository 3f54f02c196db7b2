#include "tasks/farm/farm_rules.h"

#include "io/text/messages.h"
#include "io/text/seeds.h"

namespace slime {
namespace {

constexpr std::array kScoreNames = {"blocks", "chunks", "fewest"};
constexpr std::array kOnePerNames = {"", "world", "site"};

}  // namespace

FarmRules FarmRules::in(const Manifest& manifest) {
    const auto number = [&](std::string_view name) { return manifest.get<i64>(name); };
    const auto by = ScoreBy(std::ranges::find(kScoreNames, manifest.get<std::string>("by")) -
                            kScoreNames.begin());
    const Ranking ranking{{i32(number("center_x")), i32(number("center_z"))},
                          u64(number("top")),
                          u32(number("at_least")),
                          u32(number("apart"))};
    FarmRules rules{by, manifest.get<std::string>("mask"), u32(number("height")), ranking,
                    SlimeRule(i32(number("slime_seed")))};
    rules.ranking.onePer =
        OnePer(std::ranges::find(kOnePerNames, manifest.getOr<std::string>("one_per", "")) -
               kOnePerNames.begin());
    if (manifest.has("center_block_x"))
        rules.ranking.centerBlock = {number("center_block_x"), number("center_block_z")};
    if (manifest.has("area_shape"))
        rules.area = {{number("area_west"), number("area_north")},
                      {number("area_east"), number("area_south")},
                      Shape(number("area_shape"))};
    return rules;
}

void FarmRules::addTo(Manifest& manifest) const {
    manifest.add("by", std::string(kScoreNames.at(size_t(by))))
        .add("mask", mask)
        .add("height", height);
    manifest.add("center_x", ranking.center.x).add("center_z", ranking.center.z);
    manifest.add("top", ranking.top)
        .add("at_least", ranking.leastScore)
        .add("apart", ranking.apart);
    manifest.add("slime_seed", rule.slimeSeed());
    if (ranking.onePer != OnePer::none)
        manifest.add("one_per", std::string(kOnePerNames.at(size_t(ranking.onePer))));
    if (const std::optional<Block> center = ranking.centerBlock)
        manifest.add("center_block_x", center->x).add("center_block_z", center->z);
    if (!area) return;
    manifest.add("area_west", area->northWest.x).add("area_north", area->northWest.z);
    manifest.add("area_east", area->southEast.x).add("area_south", area->southEast.z);
    manifest.add("area_shape", u32(area->shape));
}

Additions FarmRules::additions() const {
    Additions added = Additions::of(false, rule);
    if (mask != kUsualMask) added.settings.push_back({"mask", mask});
    if (height != kUsualHeight) added.settings.push_back({"height", height});
    return added;
}

Score FarmRules::score() const {
    const DrawnPattern drawn = parseMask(mask);
    return {by, drawn.pattern, {drawn.width, drawn.height}, height};
}

std::string FarmRules::describe() const {
    constexpr size_t kLongestShown = 40;
    std::string wanted = ranking.top == 0 ? "every site" : "the best " + withCommas(ranking.top);
    if (ranking.onePer == OnePer::world)
        wanted = "the best site of each world" +
                 (ranking.top == 0 ? "" : ", and of those " + wanted + ',');
    wanted +=
        std::array{" by spawning blocks", " by most slime chunks", " by fewest slime chunks"}.at(
            size_t(by));
    if (ranking.leastScore != 0)
        wanted += fmt::format(", {} or more", withCommas(ranking.leastScore));
    return fmt::format("{} (mask {}, height {}, {} apart){}", wanted,
                       mask.size() <= kLongestShown ? mask : "as drawn", height, ranking.apart,
                       remarkOn(rule));
}

std::string nameOf(const BlockArea& area) {
    const auto [west, north] = area.northWest;
    const auto [east, south] = area.southEast;
    if (area.shape == Shape::square)
        return fmt::format("from block {},{} to {},{}", west, north, east, south);
    return fmt::format("in the {} of radius {} around block {},{}",
                       area.shape == Shape::circle ? "circle" : "diamond", (east - west) / 2,
                       (west + east) / 2, (north + south) / 2);
}

}  // namespace slime
