#include "map/questions.h"

#include "api/checks.h"

namespace slime::map {
namespace {

std::optional<i64> rowsOption(Form& form, const std::string& name) {
    const Typed typed = form.option(name);
    return typed ? std::optional(integerOption("--" + name, *typed, 1, kMostShownRows))
                 : std::nullopt;
}

SearchSettings settingsOf(Form& form) {
    constexpr i64 kWorldWidth = 60'000'000;
    const NamedWorld named = form.world(true);
    SearchSettings settings{
        .choice = named.choice, .isInBlocks = true, .rule = form.rule(named.choice)};
    if (named.seed) settings.worlds = {u64(named.seed->number)};
    const TypedArea area = form.area(named);
    if (area.radius) integerOption("--radius", *area.radius, 0, kWorldWidth / 2);
    area.parseInto(settings, Units::blocks);
    return settings;
}

Request farmOf(Form& form) {
    constexpr i64 kLongestHuntSeconds = 3600;
    FarmRequest request{.search = settingsOf(form),
                        .score = form.score(),
                        .hunts = form.flag("hunt"),
                        .top = rowsOption(form, "top")};
    if (!request.hunts && request.search.worlds.empty())
        fail("--seed: type a seed, or choose a save");
    if (const Typed seconds = form.option("time-limit"))
        request.search.run.timeLimit =
            integerOption("--time-limit", *seconds, 1, kLongestHuntSeconds);
    return request;
}

Request solveOf(Form& form) {
    SolveRequest request{.search = settingsOf(form)};
    try {
        request.pattern = parsePattern(form.option("pattern").value_or(""));
    } catch (const std::runtime_error& error) {
        fail("--pattern: {}", error.what());
    }
    request.rotate = form.flag("rotate");
    request.mirror = form.flag("mirror");
    request.counts = form.flag("count");
    request.nearest = rowsOption(form, "nearest");
    request.limit = rowsOption(form, "limit");
    return request;
}

Request clustersOf(Form& form) {
    return ClustersRequest{settingsOf(form),
                           form.flag("rectangles") ? ClusterKind::rectangle : ClusterKind::group,
                           rowsOption(form, "top")};
}

Request worldsOf(Form& form) {
    const View view = form.view(true);
    const Point farm = pointOption("--farm", form.option("farm").value_or(""), Units::blocks);
    return FarmWorldsRequest{view.seed, blockOf(farm), view.choice, view.score, view.rule};
}

Request crackOf(Form& form) {
    form.addWord("chunks.csv");
    const Typed errors = form.option("errors");
    const auto [seed, choice] = form.world(true);
    return CrackRequest{
        .observed = observationsOf(form),
        .errors = errors == "auto" ? std::nullopt : numberOption("--errors", errors),
        .findsErrors = errors == "auto",
        .suggestions = rowsOption(form, "suggest"),
        .rule = form.rule(choice),
        .fullSeeds = form.flag("full-seeds"),
        .world = seed ? std::optional(seed->number) : std::nullopt};
}

}  // namespace

PageQuestion questionOf(Form& form) {
    const std::map<std::string, Request (*)(Form&)> commands = {{"farm", farmOf},
                                                                {"clusters", clustersOf},
                                                                {"solve", solveOf},
                                                                {"worlds", worldsOf},
                                                                {"crack", crackOf}};
    const auto command = commands.find(form.text("command"));
    if (command == commands.end()) fail("there is no command {}", quote(form.text("command")));
    return {command->second(form), form.commandLine(command->first)};
}

ObservationFile observationsOf(const Form& form) {
    constexpr u64 kMostChunks = 5000;
    LineReader notes = LineReader::ofText("--chunks", form.text("chunks"));
    return readObservations(notes,
                            {.units = form.text("blocks").empty() ? Units::chunks : Units::blocks,
                             .maxPositions = kMostChunks,
                             .keepsLines = true});
}

}  // namespace slime::map
