#include "api/typed.h"

#include <limits>

#include "api/checks.h"
#include "api/earlier_runs.h"
#include "io/text/messages.h"
#include "io/text/pasted_seed.h"
#include "io/text/unicode.h"

namespace slime {
namespace {

Point pointOf(std::string_view name, std::span<const std::string_view> values, Units units) {
    try {
        const i64 x = parseCoordinateAsGiven(values[0], units);
        const i64 z = parseCoordinateAsGiven(values[1], units);
        return units == Units::blocks ? Point(Block{x, z}) : Position{i32(x), i32(z)};
    } catch (const BadText& error) {
        fail("{}: {}", name, error.what());
    }
}

std::vector<i64> numbersOption(std::string_view name, const Typed& text) {
    std::vector<i64> numbers;
    if (!text) return numbers;
    for (const std::string_view value : listOption(name, *text, {}))
        numbers.push_back(numberOption(name, std::string(value)).value_or(0));
    return numbers;
}

Seed seedOf(const TypedWorld& given, const RunOptions& run, WorldChoice& choice,
            Observer& observer) {
    const std::string typed = given.seedText.value_or(given.pastedSeed.value_or(""));
    try {
        Seed seed = typedSeed(typed);
        if (!given.seedText && !wasStoredForWorld(run, seed.number)) {
            const Seed meant = pastedSeed(typed);
            if (seed.text && !meant.text) {
                std::tie(choice.version, choice.type) = generatorInLink(typed);
                return {meant.number};
            }
        }
        if (seed.text) observer.say("Note: {}.", seed.explained());
        if (seed.text == kBedrockSeed)
            observer.note("Note: for Bedrock edition, write --edition bedrock.");
        observer.sayEach(otherReadingsOf(typed));
        return seed;
    } catch (const BadText& error) {
        if (given.seedText || trimmed(typed).empty())
            fail("{}: {}", given.seedText ? "--seed-text" : "--seed", error.what());
        fail("--seed: {}. If that is what the world was made from, give it with --seed-text",
             error.what());
    }
}

// A save and a link say it themselves.
Edition editionOf(const TypedWorld& given, const std::optional<Save>& save) {
    std::optional<Edition> known;
    if (save) known = save->level.edition;
    if (given.pastedSeed && isBedrockLink(*given.pastedSeed)) {
        if (known == Edition::java)
            fail("--seed: the link is for Bedrock edition, and the save is not");
        known = Edition::bedrock;
    }
    if (!given.edition) return known.value_or(Edition::java);
    const std::string name = lowerCase(trimmed(*given.edition));
    if (name != "java" && name != "bedrock")
        fail("--edition is java or bedrock, not {}", quote(*given.edition));
    const Edition named = name == "java" ? Edition::java : Edition::bedrock;
    if (known.value_or(named) != named)
        fail("--edition: the {} is for the other edition", save ? "save" : "link");
    return named;
}

void refuseJavaOptions(const TypedWorld& given) {
    const bool hasSeed = given.seedText || (given.pastedSeed && !isBedrockLink(*given.pastedSeed));
    for (const auto& [name, isGiven] : {std::pair("--seed", hasSeed),
                                        {"--minecraft", given.version.has_value()},
                                        {"--world-type", given.type.has_value()}})
        if (isGiven) requireJava(SlimeRule::bedrock(), fmt::format("so leave out {}", name));
}

}  // namespace

Point pointOption(std::string_view name, std::string_view text, Units units) {
    return pointOf(name, listOption(name, text, 2), units);
}

Area::Between boxOption(std::string_view name, std::string_view text, Units units) {
    const std::vector<std::string_view> values = listOption(name, text, 4);
    return {pointOf(name, values, units), pointOf(name, std::span(values).subspan(2), units)};
}

std::optional<i64> numberOption(std::string_view name, const Typed& text) {
    if (text && !isInteger(*text)) fail("{} must be a whole number, not {}", name, quote(*text));
    return text ? asInteger(*text) : std::nullopt;
}

i64 integerOption(std::string_view name, std::string_view text, i64 lowest, i64 highest) {
    const std::optional<i64> value = asInteger(text);
    if (!value || *value < lowest || *value > highest)
        fail("{} must be a whole number from {} to {}, not {}", name, lowest, highest, quote(text));
    return *value;
}

std::vector<std::string_view> listOption(std::string_view name, std::string_view text,
                                         std::optional<size_t> count) {
    Fields fields;
    splitFields(text, ',', fields);
    if (fields.values.empty() || fields.values.size() != count.value_or(fields.values.size())) {
        if (count == 1U) fail("{} takes one number here, not {}", name, quote(text));
        fail("{} takes {} numbers with commas between, not {}", name,
             count ? std::to_string(*count) : "some", quote(text));
    }
    return fields.values;
}

std::variant<Point, Landmark> centerOption(std::string_view text, Units units) {
    if (text == "spawn") return Landmark::spawn;
    if (text == "player") return Landmark::player;
    return pointOption("--center", text, units);
}

SlimeRule ruleOption(const Typed& slimeSeed, const WorldChoice& choice) {
    using Limits = std::numeric_limits<i32>;
    if (!slimeSeed) return choice.usualRule();
    requireJava(choice.usualRule(), "so leave out --slime-seed");
    // It may be pasted with its line of spigot.yml.
    constexpr std::string_view kKey = "seed-slime:";
    const size_t key = slimeSeed->find(kKey);
    const std::string number = slimeSeed->substr(key == std::string::npos ? 0 : key + kKey.size());
    return SlimeRule(i32(integerOption("--slime-seed", number, Limits::min(), Limits::max())));
}

NamedWorld TypedWorld::parsedWith(std::optional<Save> save, Observer& observer,
                                  const RunOptions& run) const {
    NamedWorld named{.choice = {std::move(save)}};
    WorldChoice& choice = named.choice;
    choice.edition = editionOf(*this, choice.save);
    if (choice.edition == Edition::bedrock) {
        refuseJavaOptions(*this);
        named.seed = {0};
        return named;
    }
    if (choice.save) named.seed = {choice.save->level.seed};
    if (pastedSeed || seedText) {
        named.seed = seedOf(*this, run, choice, observer);
        choice = choice.forSeed(named.seed->number);
    }
    if (version) choice.version = parseVersion("--minecraft", *version);
    if (type) choice.type = parseWorldType("--world-type", *type);
    return named;
}

FarmScore TypedScore::parsed(std::optional<ScoreBy> by) const {
    FarmScore score{.by = by,
                    .mask = mask,
                    .floors = numbersOption("--floors", floors),
                    .spawnRange = numberOption("--spawn-range", spawnRange),
                    .countsBiomes = !noBiomes};
    score.height = numberOption("--height", height).value_or(score.height);
    const std::vector<i64> ranges = numbersOption("--range", range);
    if (ranges.size() > 2) fail("--range takes one number, or two with a comma between");
    if (!ranges.empty())
        std::tie(score.range, score.uprightRange) = std::pair(ranges.front(), ranges.back());
    return score;
}

void TypedArea::parseInto(SearchSettings& settings, Units units) const {
    if (ways() > 1) failOnUnclearArea();
    Area& area = settings.area;
    if (center) {
        const auto given = centerOption(*center, units);
        if (const Landmark* landmark = std::get_if<Landmark>(&given))
            settings.landmark = *landmark;
        else
            area.center = std::get<Point>(given);
    }
    if (world) area.extent = Area::World();
    if (at) area.extent = Area::At{pointOption("--at", *at, units)};
    if (region) area.extent = boxOption("--region", *region, units);
    if (const std::optional<i64> length = numberOption("--radius", radius)) {
        Area::Around around{units == Units::blocks ? Length(Blocks{*length}) : Chunks{*length}};
        const auto* named = std::ranges::find(kShapeNames, shape.value_or("square"));
        if (named == kShapeNames.end()) fail("--shape is square, circle or diamond");
        around.shape = Shape(named - kShapeNames.begin());
        area.extent = around;
    }
}

}  // namespace slime
