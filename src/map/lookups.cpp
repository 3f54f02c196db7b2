#include "map/lookups.h"

#include <cmath>

#include "api/score.h"
#include "io/shipped.h"
#include "io/text/messages.h"
#include "io/write/place_list.h"
#include "map/questions.h"
#include "tasks/clusters/cluster.h"

namespace slime::map {
namespace {

Json pairOf(auto point) { return {{"x", point.x}, {"z", point.z}}; }

Block blockAtField(const Form& form) {
    return blockOf(pointOption("--at", form.text("at"), Units::blocks));
}

PositionList placesIn(const std::string& text, bool readsY) {
    LineReader line = LineReader::ofText("--place", text);
    PositionList list;
    const Units units = !readsY && contains(text, "hunk") ? Units::chunks : Units::blocks;
    readPositions(
        line, {.units = units, .maxPositions = 100, .keepsBlocks = true, .readsY = readsY}, list);
    return list;
}

}  // namespace

Json worldFacts(Form& form) {
    const View view = form.view(true);
    const FarmRules rules = rulesOf(view.score, view.choice, {}, view.rule);
    noteDataPacks(view.choice, form.notes);
    const Spawning& spawning = rules.spawning;
    Json json = describeWorld(view);
    json.update({{"floors", spawning.floors},
                 {"range", {spawning.range, spawning.uprightRange}},
                 {"spawn_range", spawning.spawnRange},
                 {"computes_biomes", rules.biomes && view.choice.generator().canBeComputed()},
                 {"has_ground", rules.biomes && rules.biomes->regions() != nullptr},
                 {"notes", form.notes.notes}});
    if (const auto player = view.choice.save ? view.choice.save->level.player : std::nullopt)
        json["player"] = pairOf(*player);
    return json;
}

std::string tileBytes(Form& form) {
    constexpr u8 kUnknownSurface = 7;
    const Tile tile = tileOf(form.view(false), blockAtField(form),
                             numberOption("side", form.text("side")).value_or(0));
    const auto sideOf = [](size_t count) { return char(std::lround(std::sqrt(count))); };
    std::string bytes = {sideOf(tile.glances.size()), sideOf(tile.isSlime.size())};
    for (const auto& [surface, height, biome] : tile.glances) {
        bytes += char(u8(biome) << 3 | (surface ? u8(*surface) : kUnknownSurface));
        bytes += char(height);
    }
    for (const bool isSlime : tile.isSlime) bytes += isSlime ? '\1' : '\0';
    return bytes;
}

Json farmPlan(Form& form) {
    const BuildPlan plan = planAt(form.view(false), blockAtField(form));
    Json digs = Json::array();
    for (const BuildPlan::Dig& dig : plan.digs)
        digs.push_back({{"chunk", pairOf(dig.chunk)},
                        {"blocks", dig.spawningBlocks},
                        {"percent_so_far", dig.percentSoFar},
                        {"rim", dig.isAtRim},
                        {"sulfur", dig.hasSulfurCaves}});
    return {{"seed", std::to_string(plan.seed)},
            {"stand", pairOf(plan.stand)},
            {"y", plan.feetY},
            {"floors", plan.floors},
            {"blocks", plan.spawningBlocks},
            {"lost", plan.lostBlocks},
            {"inner", plan.innerRadius},
            {"outer", plan.outerRadius},
            {"portal", pairOf(plan.netherPortal())},
            {"simulation_distance", plan.simulationDistance},
            {"surface", plan.surface.value_or("")},
            {"teleport", teleportTo(plan.stand)},
            {"digs", digs}};
}

// Three bare numbers are x, y and z here, as F3 shows them.
Json placeInText(Form& form) {
    PositionList list;
    try {
        list = placesIn(form.text("text"), true);
    } catch (const std::runtime_error&) {
        list = placesIn(form.text("text"), false);
    }
    const std::string& typed = list.typedBlocks.at(0);
    return pairOf(typed.empty() ? middleOfChunk(list.positions.at(0))
                                : blockOf(pointOption("--place", typed, Units::blocks)));
}

Json observedChunks(Form& form) {
    ObservationFile observed =
        form.text("chunks").empty() ? ObservationFile() : observationsOf(form);
    Json json = {{"slime", Json::array()}, {"not_slime", Json::array()}, {"notes", observed.notes}};
    for (const Position chunk : observed.seen.slime.chunks) json["slime"].push_back(pairOf(chunk));
    for (const Position chunk : observed.seen.notSlime.chunks)
        json["not_slime"].push_back(pairOf(chunk));
    json["lacking"] =
        slimeChunksLacking(observed.seen, form.text("knows-seed").empty() ? 1 : 0x1p16);
    json["are_of_bedrock"] = areOfBedrock(observed.seen);
    return json;
}

Json shippedRows(Form& form) {
    const auto file = std::ranges::find(shippedFiles(), form.text("name"), &ShippedFile::name);
    if (file == shippedFiles().end() || !file->name.ends_with(".csv"))
        fail("{} is no shipped table", quote(form.text("name")));
    LineReader lines = LineReader::ofText("", std::string(file->text));
    Fields fields;
    splitFields(lines.next().value_or(""), ',', fields);
    const std::vector<std::string> names(fields.values.begin(), fields.values.end());
    Json rows = Json::array();
    while (const std::optional<std::string_view> line = lines.next()) {
        splitFields(*line, ',', fields);
        Json& row = rows.emplace_back();
        for (size_t i = 0; i < fields.values.size(); ++i) {
            const std::optional<i64> number =
                names[i] == "seed" ? std::nullopt : asPlainInteger(fields.values[i]);
            row[names[i]] = number ? Json(*number) : Json(fields.values[i]);
        }
        if (row.value("seed", "") != kBedrockSeed) continue;
        const Pattern pattern = parsePattern(row.value("pattern", "#")).pattern;
        const Block block = middleOfChunk(
            clusterOf(0, {row["x"].get<i32>(), row["z"].get<i32>()}, pattern.slime()).middle());
        row.update({{"block", pairOf(block)},
                    {"distance", distanceBetween(block, {})},
                    {"teleport", teleportTo(block, Edition::bedrock)}});
    }
    return rows;
}

}  // namespace slime::map
