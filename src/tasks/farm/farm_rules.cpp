#include "tasks/farm/farm_rules.h"

#include <fmt/ranges.h>

#include "io/text/fields.h"
#include "io/text/messages.h"
#include "io/text/numbers.h"
#include "io/text/seeds.h"
#include "tasks/common/rule_identity.h"

namespace slime {
namespace {

constexpr std::array kScoreNames = {"blocks", "chunks", "fewest"};
constexpr std::array kOnePerNames = {"", "world", "site"};

std::string floorsText(const Spawning& spawning) {
    return fmt::to_string(fmt::join(spawning.floors, ","));
}

// The lowest floor of a version is its default, and without biomes all single floors score alike.
bool hasLowestFloorAlone(const Spawning& spawning) {
    return spawning.floors == Spawning().floors || spawning.floors == std::vector{1};
}

std::vector<Setting> rangeSettings(const Spawning& spawning) {
    std::vector<Setting> settings;
    if (spawning.range != spawning.uprightRange)
        settings.push_back({"range", fmt::format("{},{}", spawning.range, spawning.uprightRange)});
    else if (spawning.range != kUsualRange)
        settings.push_back({"range", spawning.range});
    if (spawning.spawnRange != kUsualSpawnRange)
        settings.push_back({"spawn_range", spawning.spawnRange});
    return settings;
}

Spawning spawningIn(const Manifest& manifest) {
    Spawning spawning{{},
                      i32(manifest.getOr<i64>("range", kUsualRange)),
                      i32(manifest.getOr<i64>("upright_range", kUsualRange)),
                      i32(manifest.getOr<i64>("spawn_range", kUsualSpawnRange))};
    const std::string floors = manifest.getOr("floors", floorsText(Spawning()));
    Fields fields;
    splitFields(floors, ',', fields);
    for (const std::string_view y : fields.values) spawning.floors.push_back(i32(parseInteger(y)));
    return spawning;
}

std::shared_ptr<const FarmBiomes> biomesIn(const Manifest& manifest, const Spawning& spawning) {
    if (!manifest.has("minecraft")) return nullptr;
    const auto version = world::Version::named(manifest.get<std::string>("minecraft"));
    const auto type = world::worldTypeNamed(manifest.get<std::string>("world_type"));
    if (!version || !type)
        fail("this version does not know that world: use a later pipeline_bench");
    return std::make_shared<FarmBiomes>(
        world::Generator{*version, *type}, spawning.floors,
        manifest.has("ground")
            ? std::make_shared<Regions>(manifest.get<std::string>("ground_folder"))
            : nullptr);
}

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
                    ruleIn(manifest)};
    rules.ranking.onePer =
        OnePer(std::ranges::find(kOnePerNames, manifest.getOr<std::string>("one_per", "")) -
               kOnePerNames.begin());
    if (manifest.has("center_block_x"))
        rules.ranking.centerBlock = {number("center_block_x"), number("center_block_z")};
    if (manifest.has("area_shape"))
        rules.area = {{number("area_west"), number("area_north")},
                      {number("area_east"), number("area_south")},
                      Shape(number("area_shape"))};
    rules.spawning = spawningIn(manifest);
    rules.biomes = biomesIn(manifest, rules.spawning);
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
    if (rule.isBedrock()) addRuleTo(manifest, rule);
    if (ranking.onePer != OnePer::none)
        manifest.add("one_per", std::string(kOnePerNames.at(size_t(ranking.onePer))));
    if (const std::optional<Block> center = ranking.centerBlock)
        manifest.add("center_block_x", center->x).add("center_block_z", center->z);
    if (spawning.floors != Spawning().floors) manifest.add("floors", floorsText(spawning));
    if (spawning.range != kUsualRange) manifest.add("range", spawning.range);
    if (spawning.uprightRange != kUsualRange) manifest.add("upright_range", spawning.uprightRange);
    if (spawning.spawnRange != kUsualSpawnRange) manifest.add("spawn_range", spawning.spawnRange);
    if (biomes) {
        manifest.add("minecraft", biomes->generator().version.name)
            .add("world_type", biomes->generator().typeName());
        if (biomes->regions() != nullptr)
            manifest.add("ground", true).add("ground_folder", biomes->regions()->folder().string());
    }
    if (!area) return;
    manifest.add("area_west", area->northWest.x).add("area_north", area->northWest.z);
    manifest.add("area_east", area->southEast.x).add("area_south", area->southEast.z);
    manifest.add("area_shape", u32(area->shape));
}

Additions FarmRules::additions(bool isInBlocks) const {
    Additions added = Additions::of(isInBlocks, rule);
    if (mask != kUsualMask) added.settings.push_back({"mask", mask});
    if (height != kUsualHeight) added.settings.push_back({"height", height});
    if (biomes) {
        added.settings.push_back({"minecraft", biomes->generator().version.name});
        added.settings.push_back({"world_type", biomes->generator().typeName()});
    }
    if (biomes || !hasLowestFloorAlone(spawning))
        added.settings.push_back({"floors", floorsText(spawning)});
    if (biomes && biomes->regions() != nullptr) added.settings.push_back({"ground", "save"});
    std::ranges::move(rangeSettings(spawning), std::back_inserter(added.settings));
    return added;
}

Score FarmRules::score() const {
    const DrawnPattern drawn = parseMask(mask);
    return {by, drawn.pattern, {drawn.width, drawn.height}, height, spawning};
}

std::string FarmRules::describe() const {
    std::string wanted = ranking.top == 0 ? "every site" : "the best " + withCommas(ranking.top);
    if (ranking.onePer == OnePer::world)
        wanted = "the best site of each world" +
                 (ranking.top == 0 ? "" : ", and of those " + wanted + ',');
    wanted +=
        std::array{" by spawning blocks", " by most slime chunks", " by fewest slime chunks"}.at(
            size_t(by));
    if (ranking.leastScore != 0)
        wanted += fmt::format(", {} or more", withCommas(ranking.leastScore));
    return fmt::format("{} ({}, {} apart){}{}", wanted, describeSettings(), ranking.apart,
                       remarkOn(rule), biomes ? ", with " + biomes->describe() + ',' : "");
}

std::string FarmRules::describeSettings() const {
    constexpr size_t kLongestShown = 40;
    std::string text = fmt::format("mask {}", mask.size() <= kLongestShown ? mask : "as drawn");
    if (!rule.isBedrock()) text += fmt::format(", height {}", height);
    if (spawning.floors != Spawning().floors) text += ", floors " + floorsText(spawning);
    for (const Setting& setting : rangeSettings(spawning))
        std::visit([&](const auto& value) { text += fmt::format(", {} {}", setting.name, value); },
                   setting.value);
    return text;
}

std::string FarmRules::describeFloors() const {
    const std::vector<i32>& floors = spawning.floors;
    if (floors.size() == 1) return fmt::format("at y = {}", floors.front());
    return fmt::format("of {} floors from y = {} to {}", floors.size(), floors.front(),
                       floors.back());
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
