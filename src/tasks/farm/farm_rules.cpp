#include "tasks/farm/farm_rules.h"

#include "io/text/messages.h"
#include "io/text/seeds.h"

namespace slime {
namespace {

constexpr std::array kScoreNames = {"blocks", "chunks", "fewest"};

}  // namespace

FarmRules FarmRules::in(const Manifest& manifest) {
    const auto number = [&](std::string_view name) { return manifest.get<i64>(name); };
    const auto by = ScoreBy(std::ranges::find(kScoreNames, manifest.get<std::string>("by")) -
                            kScoreNames.begin());
    const Ranking ranking{{i32(number("center_x")), i32(number("center_z"))},
                          u64(number("top")),
                          u32(number("at_least")),
                          u32(number("apart"))};
    return {by, manifest.get<std::string>("mask"), u32(number("height")), ranking,
            SlimeRule(i32(number("slime_seed")))};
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
}

Score FarmRules::score() const {
    const DrawnPattern drawn = parseMask(mask);
    return {by, drawn.pattern, {drawn.width, drawn.height}, height};
}

std::string FarmRules::describe() const {
    constexpr size_t kLongestShown = 40;
    std::string wanted = ranking.top == 0 ? "every site" : "the best " + withCommas(ranking.top);
    wanted +=
        std::array{" by spawning blocks", " by most slime chunks", " by fewest slime chunks"}.at(
            size_t(by));
    if (ranking.leastScore != 0)
        wanted += fmt::format(", {} or more", withCommas(ranking.leastScore));
    return fmt::format("{} (mask {}, height {}, {} apart){}", wanted,
                       mask.size() <= kLongestShown ? mask : "as drawn", height, ranking.apart,
                       remarkOn(rule));
}

}  // namespace slime
