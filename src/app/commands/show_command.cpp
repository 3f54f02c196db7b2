#include <fmt/ranges.h>

#include <cstdlib>

#include "api/score.h"
#include "app/commands/commands.h"
#include "app/options/output_paths.h"
#include "app/options/row_rules.h"
#include "io/text/messages.h"
#include "io/write/output_file.h"
#include "tasks/show/survey.h"

namespace slime {
namespace {

struct ShowOptions {
    CommonOptions common;
    Typed file;
    Typed row;
    WorldOptions world;
    Typed at;
    Typed center;
    Typed size;
    ScoreOptions score;
    Typed svg;
    Typed png;
    std::string format = "rows";
    bool farm = false;
    bool force = false;
};

// The world, and what is to be marked in it.
struct Subject {
    Seed seed;
    WorldChoice choice;
    std::optional<Position> center = {};
    std::optional<DrawnPattern> pattern = {};
    bool isFarm = false;
    bool isRowOfFarm = false;
    // As a row claims them.
    RowSettings settings = {};
    std::optional<Block> stand = {};
    std::optional<i64> spawningBlocks = {};
};

BlockSize sizeOption(std::string_view text) {
    const size_t cross = text.find_first_of("xX");
    if (cross == std::string_view::npos)
        fail("--size is WxH in chunks, such as 32x16, not {}", quote(text));
    return {u32(integerOption("the width in --size", text.substr(0, cross), 1, kMaxMapSide)),
            u32(integerOption("the height in --size", text.substr(cross + 1), 1, kMaxMapSide))};
}

Subject subjectOfRow(const CommonOptions& options, const ShowOptions& asked,
                     const NamedWorld& named, const std::string& path) {
    ReadOptions reading = options.readOptions(named.seed ? Wanted::positions : Wanted::matches);
    reading.keepsLines = reading.readsResults = true;
    reading.seedOfSave = asked.world.seedOfSave(named);
    PositionList list;
    readPositions(path, reading, list);
    printNotes(list.notes);
    if (list.positions.empty()) fail("{} has no rows", path);
    const auto row =
        size_t(integerOption("--row", asked.row.value_or("1"), 1, std::ssize(list.positions)) - 1);
    Position at = list.positions[row];
    Subject subject{named.seed ? *named.seed : Seed{list.seeds[row]}, named.choice, at};
    const bool listsFarms = list.farms.size() == list.positions.size();
    subject.settings = list.settingsOf(row);
    subject.isRowOfFarm = listsFarms;
    if (listsFarms) {
        const auto& [chunks, x, z, blocks] = list.farms[row];
        if (x && z && *x >> 4 == at.x && *z >> 4 == at.z) subject.stand = {*x, *z};
        subject.spawningBlocks = blocks;
    }
    subject.isFarm = asked.farm || (listsFarms && !options.namesPattern());
    if (subject.isFarm) return subject;

    if (options.namesPattern()) subject.pattern = options.drawnPattern();
    for (const auto& [text, rows] : list.rowsOfPattern)
        if (!text.empty() && std::ranges::binary_search(rows, row))
            subject.pattern = parsePattern(text);
    if (!subject.pattern) {
        const auto [width, height] = largestBlockAt(
            u64(subject.seed.number), ruleOfRow(subject.settings, options, named.choice), at);
        if (width != 0)
            subject.pattern = DrawnPattern::of(std::vector(height, std::string(width, '#')));
    }
    if (subject.pattern)
        at = {addWrapping(at.x, i32(subject.pattern->width / 2)),
              addWrapping(at.z, i32(subject.pattern->height / 2))};
    subject.center = at;
    return subject;
}

Subject subjectOf(const CommonOptions& options, const ShowOptions& asked) {
    if (asked.farm && options.namesPattern()) fail("mark either a pattern or a --farm");
    const NamedWorld named = asked.world.parsed();
    if (asked.file) return subjectOfRow(options, asked, named, *asked.file);
    if (!named.seed) fail("--seed is required, or --save, or a FILE of results");
    Subject subject{.seed = *named.seed, .choice = named.choice, .isFarm = asked.farm};
    if (asked.center || asked.farm) {
        const auto center = centerOption(asked.center.value_or("0,0"), options.units());
        const Landmark* landmark = std::get_if<Landmark>(&center);
        Console console;
        subject.center =
            chunkOf(landmark == nullptr
                        ? std::get<Point>(center)
                        : named.choice.blockOf(*landmark, u64(named.seed->number), console));
    }
    if (options.namesPattern()) subject.pattern = options.drawnPattern();
    return subject;
}

// A subject gets an even border.
BlockSize usualSizeFor(const Subject& subject) {
    if (subject.isFarm) return {21, 21};
    if (!subject.pattern || !subject.center) return {16, 16};
    const auto around = [](u32 side) { return std::max(side + 8, 16 + side % 2); };
    return {around(subject.pattern->width), around(subject.pattern->height)};
}

WorldMap mapOf(const CommonOptions& options, const ShowOptions& asked, bool drawsBiomes) {
    Subject subject = subjectOf(options, asked);
    // Only a farm has ranges and floors to object to.
    if (std::optional<Save>& save = subject.choice.save; save && !subject.isFarm)
        save->server = {save->server.slimeSeed};
    if ((asked.score.height || asked.score.range || asked.score.spawnRange) && !subject.isFarm)
        fail("--height is for a farm, and so are the ranges");
    if (asked.score.mask && !subject.isFarm) fail("--mask goes with --farm");
    const BlockSize size = asked.size ? sizeOption(*asked.size) : usualSizeFor(subject);
    const Position at = subject.center.value_or(
        chunkOf(pointOption("--at", asked.at.value_or("0,0"), options.units())));
    const BlockSize before =
        subject.center ? BlockSize{size.width / 2, size.height / 2} : BlockSize{};
    const FarmRules rules =
        subject.isRowOfFarm ? farmRulesOfRow(subject.settings, options, asked.score, subject.choice)
                            : rulesOf(asked.score.parsed(), subject.choice, {},
                                      ruleOfRow(subject.settings, options, subject.choice));
    WorldMap map = surveyWorld(subject.seed, rules.rule, i64{at.x} - before.width,
                               i64{at.z} - before.height, size);
    if (subject.pattern) markMatches(map, *subject.pattern);
    if (rules.biomes && drawsBiomes)
        addBiomes(map, rules.biomes->groundOf(u64(subject.seed.number)),
                  rules.spawning.floors.front());
    if (subject.isFarm && (rules.rule.isBedrock() || asked.score.mask)) {
        markSite(map, at, rules);
    } else if (subject.isFarm) {
        const i64 blocks = markFarm(map, at, rules, subject.stand);
        if (blocks != subject.spawningBlocks.value_or(blocks))
            note(
                "Note: the row has other figures. If its search had a --height or a --slime-seed, "
                "give that here too.");
    }
    Console console;
    if (rules.biomes) rules.biomes->noteDamage(console);
    return map;
}

bool wantsColour() {
    const char* refusal = std::getenv("NO_COLOR");
    return refusal == nullptr || *refusal == '\0';
}

struct Picture {
    std::string_view kind;
    const Typed& path;
    std::string (*draw)(const WorldMap&);
};

ExitStatus showCommand(const CommonOptions& options, const ShowOptions& asked,
                       std::span<const GivenOption> given) {
    Output& output = standardOutput();
    const bool drawsOnTerminal = asked.format == "rows" && output.isTerminal();
    const WorldMap map = mapOf(options, asked, drawsOnTerminal || asked.svg || asked.png);
    bool tookOutput = false;
    for (const auto& [kind, path, draw] :
         {Picture{"svg", asked.svg, svgDrawing}, {"png", asked.png, pngDrawing}}) {
        if (!path) continue;
        refuseOverOtherFiles(fmt::format("--{}", kind), *path, given, {});
        OutputFile file(*path, asked.force ? Replace::anything : Replace::nothing);
        file.output().write(draw(map));
        file.commit();
        if (const std::string extension = extensionOf(*path);
            !extension.empty() && extension != kind)
            note("Note: {} is {} drawing, whatever its name.", *path,
                 kind == "svg" ? "an SVG" : "a PNG");
        tookOutput |= path == "-" || path == "/dev/stdout";
    }
    if (tookOutput) return ExitStatus::complete;
    if (drawsOnTerminal) {
        output.write(terminalDrawing(map, wantsColour()));
    } else {
        asked.format == "csv" ? writeSlimeChunks(map, options.blocks, output)
                              : output.write(plainRows(map));
        note("{}.", fmt::join(map.caption(), ". "));
    }
    return ExitStatus::complete;
}

}  // namespace

void addShowCommand(const Command& program) {
    const auto asked = std::make_shared<ShowOptions>();
    CommonOptions& options = asked->common;
    const Command command =
        program.addCommand("show", "Draw the slime chunks in a part of a world");
    const Option file =
        command.value("FILE", asked->file, "", "Results of a search, to draw one row").isPath();
    command.value("--row", asked->row, "N", "Which row, counted from 1 (default 1)").needs(file);
    asked->world.addTo(command, "The world");
    const Option at = command.value("--at", asked->at, "X,Z", "The north-west chunk (default 0,0)")
                          .excludes(file);
    command.value("--center", asked->center, "X,Z|spawn|player", "The middle chunk")
        .excludes(at)
        .excludes(file);
    command.value("--size", asked->size, "WxH",
                  "In chunks (default 16x16, or to suit what is marked)");
    addReaderOptions(command, options);
    addRuleOption(command, options);
    const Command marks = command.under("What to mark");
    addPatternOptions(marks, options);
    marks.flag("--farm", asked->farm, "The range from the best block of the middle chunk")
        .excludes(at);
    asked->score.addMaskTo(marks);
    asked->score.addSpawningTo(marks);
    const Command results = command.under("Results");
    results.value("--format", asked->format, "F", "csv lists the slime chunks (default rows)")
        .oneOf({"rows", "csv"});
    results.value("--png", asked->png, "F", "Also draw a picture in F; - is standard output")
        .isPath();
    results.value("--svg", asked->svg, "F", "The same, as SVG").isPath();
    results.flag("--force", asked->force, "Replace an existing F");
    command.examples({"show --seed 10358701894766 --center 51071,419126 --pattern 5x5",
                      "show --seed gargamel --at -100,250 --blocks --svg map.svg",
                      "show farms.csv --row 2 --png farm.png"});
    command.runs([&options, asked, command] {
        if (asked->force && !asked->svg && !asked->png) fail("--force requires --svg or --png");
        if (asked->svg && asked->svg == asked->png) fail("--svg and --png need a file each");
        return showCommand(options, *asked, command.given());
    });
}

}  // namespace slime
