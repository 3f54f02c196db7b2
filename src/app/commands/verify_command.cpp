#include <fmt/format.h>

#include "api/checks.h"
#include "app/commands/commands.h"
#include "app/options/row_rules.h"
#include "app/stop_guard.h"
#include "io/text/messages.h"
#include "tasks/verify/row_checks.h"

namespace slime {
namespace {

struct VerifyOptions {
    CommonOptions common;
    Typed file;
    WorldOptions world;
    Typed at;
    ScoreOptions score;
    bool complete = false;
    bool fullSeeds = false;
};

ListedRows readListedRows(const CommonOptions& options, const VerifyOptions& asked,
                          const NamedWorld& named) {
    const std::optional<Seed>& seed = named.seed;
    if (asked.file.has_value() == (seed && asked.at))
        fail("give a FILE with at most one of --seed and --at, or both of those and no FILE");
    ListedRows listed{"", {}, 1};
    const Position at = chunkOf(pointOption("--at", asked.at.value_or("0,0"), options.units()));
    if (asked.file) {
        const Wanted withoutSeed = asked.at ? Wanted::seeds : Wanted::matches;
        ReadOptions reading = options.readOptions(seed ? Wanted::positions : withoutSeed);
        reading.keepsLines = true;
        reading.readsResults = true;
        reading.seedOfSave = asked.world.seedOfSave(named);
        // That a position has no seed is a claim too.
        reading.mayBeEmpty = asked.at && asked.complete;
        LineReader file(*asked.file);
        readPositions(file, reading, listed.list);
        printNotes(listed.list.notes);
        listed.source = file.name();
        listed.rows = listed.list.lines.size();
    }
    if (asked.at) listed.list.positions.assign(1, at);
    if (seed) listed.list.seeds.assign(1, seed->number);
    listed.areOfBedrock = named.choice.edition == Edition::bedrock;
    return listed;
}

std::string summaryOfGaps(const Gaps& gaps, const std::vector<Position>& positions) {
    const u64 distinct = positions.empty() ? 0 : Where(positions).size();
    const std::string where = " at its " + counted(distinct, "position", "positions");
    if (!gaps.isComplete) {
        return fmt::format(
            "The search{} is incomplete: interrupted with {} missing, and more may be.", where,
            counted(gaps.missingSeeds, "seed", "seeds"));
    }
    return fmt::format(
        "The list lacks {}{}.",
        gaps.missingSeeds == 0 ? "no seed" : counted(gaps.missingSeeds, "seed", "seeds"), where);
}

// Each pattern is solved at the positions that claim it.
Gaps findGaps(const ListedRows& listed, const Pipeline& pipeline, SlimeRule rule, bool asWorlds,
              const Devices& devices, Stop& stop) {
    Console console;
    Gaps all;
    for (size_t each = 0; each < listed.claims.patterns.size() && all.isComplete; ++each) {
        const Pattern& pattern = listed.claims.patterns[each].pattern;
        if (pattern.slime().empty()) {
            note("Note: --complete passes over the rows that claim no slime chunk.");
            continue;
        }
        const SolveQuery query{.forms = pattern,
                               .where = Where(listed.positionsClaiming(each)),
                               .pipeline = pipeline,
                               .rule = rule};
        const Gaps gaps = reportMissingSeeds(listed, each, query, asWorlds, devices, console, stop,
                                             standardOutput());
        all = {all.missingSeeds + gaps.missingSeeds, gaps.isComplete};
    }
    return all;
}

ExitStatus reportInterruption(const ListedRows& listed, CheckedRows rows) {
    note("Checked {} of {}: {} right, {} wrong, incomplete: interrupted.", withCommas(rows.checked),
         counted(listed.rows, "row", "rows"), withCommas(rows.checked - rows.wrong),
         withCommas(rows.wrong));
    return rows.wrong != 0 ? ExitStatus::failed : ExitStatus::incomplete;
}

std::string describeRows(const VerifyOptions& asked, const ListedRows& listed) {
    return counted(listed.rows, "row", "rows") +
           (asked.world.namesWorld() ? " of " + listed.nameOfWorld(0) : "");
}

void refuseFarmOptions(const VerifyOptions& asked) {
    if (asked.score.isGiven())
        fail(
            "--mask, --height, --floors and the ranges are for the rows of `farm`, and not for a "
            "pattern");
}

// `what` is such as "3 rows for 2x2". The hint is for a list with wrong rows.
ExitStatus checkRows(const ListedRows& listed, const RowCheck& check, const std::string& what,
                     std::string_view hint, const Stop& stop) {
    Console console;
    const CheckedRows rows = reportWrongRows(listed, check, console, stop, standardOutput());
    if (rows.checked != listed.rows) return reportInterruption(listed, rows);
    if (rows.wrong != 0 && !hint.empty()) note(hint);
    note("Checked {}: {} right, {} wrong.", what, withCommas(listed.rows - rows.wrong),
         withCommas(rows.wrong));
    return rows.wrong != 0 ? ExitStatus::failed : ExitStatus::complete;
}

ExitStatus verifyFarms(const VerifyOptions& asked, const WorldChoice& choice,
                       const ListedRows& listed, const Stop& stop) {
    if (listed.list.farms.size() != listed.rows)
        fail("only some rows of {} are farms: check those in a file of their own", listed.source);
    if (asked.complete) fail("--complete is for a pattern, and {} lists farms", listed.source);
    std::vector<FarmRules> used;
    const auto rulesOf = [&](const RowSettings& row) {
        return used.emplace_back(farmRulesOfRow(row, asked.common, asked.score, choice));
    };
    const FarmRules first = rulesOf(listed.list.settingsOf(0));
    std::string what = counted(listed.rows, "farm", "farms");
    if (listed.list.settingsFrom.size() == 1)
        what += fmt::format(" ({}){}, with {}", first.describeSettings(), remarkOn(first.rule),
                            first.biomes ? first.biomes->describe() : "no biomes");
    const bool saysNothing = listed.list.settingsOf(0) == RowSettings();
    const ExitStatus status =
        checkRows(listed, farmCheck(listed, rulesOf), what,
                  saysNothing ? "Note: the rows name no settings. If their search had a --mask, "
                                "--height or --slime-seed, give it here too."
                              : "",
                  stop);
    Console console;
    for (const FarmRules& rules : used)
        if (rules.biomes) rules.biomes->noteDamage(console);
    return status;
}

// Other tools list a farm as x, z and its slime chunks.
void takeCountsForFarms(ListedRows& listed) {
    constexpr i64 kMostChunks = i64{kMaxPatternSide} * kMaxPatternSide;
    const std::vector<i64>& counts = listed.list.unnamedCounts;
    const auto isCount = [&](i64 count) { return count >= 0 && count <= kMostChunks; };
    const auto isFlagOrSeed = [&](i64 count) { return count <= 1 || count == listed.seed(0); };
    if (counts.size() != listed.rows || !std::ranges::all_of(counts, isCount) ||
        std::ranges::all_of(counts, isFlagOrSeed))
        return;
    for (const i64 count : counts) listed.list.farms.push_back({count});
}

// Nothing if the rows are to be checked for a pattern after all.
std::optional<ExitStatus> verifyWithoutPattern(const VerifyOptions& asked,
                                               const WorldChoice& choice, ListedRows& listed,
                                               const RuleOfRow& ruleOf, const Stop& stop) {
    const PositionList& list = listed.list;
    if (!list.farms.empty() && list.farms.front().blocks)
        return verifyFarms(asked, choice, listed, stop);
    if (asked.complete || !list.rowsOfPattern.empty() || listed.rows == 0) return std::nullopt;
    const SolidBlocks blocks(listed, ruleOf, stop);
    if (blocks.anyHoldsUsualPattern()) return std::nullopt;
    if (list.farms.empty()) takeCountsForFarms(listed);
    if (!list.farms.empty()) return verifyFarms(asked, choice, listed, stop);
    refuseFarmOptions(asked);
    return checkRows(
        listed, blocks.check(),
        fmt::format("{} for {}", describeRows(asked, listed),
                    blocks.name().value_or("a solid block")),
        "Note: the rows name no pattern. To check them for one, give it with --pattern.", stop);
}

ExitStatus verifyCommand(const CommonOptions& options, const VerifyOptions& asked) {
    const DrawnPattern drawn = options.drawnPattern();
    if (asked.complete) requireSlimeCell(drawn);
    const Kernels kernels = options.forcedKernels();
    const Pipeline pipeline = pipelineWith(kernels, false);
    const NamedWorld named = asked.world.parsed();
    ListedRows listed = readListedRows(options, asked, named);
    const RuleOfRow ruleOf = [&](const RowSettings& row) {
        return ruleOfRow(row, options, named.choice);
    };
    Stop stop;
    const StopGuard guard(stop, standardOutput());
    if (!options.namesPattern())
        if (const auto status = verifyWithoutPattern(asked, named.choice, listed, ruleOf, stop))
            return *status;
    if (listed.rows != 0) refuseFarmOptions(asked);
    if (options.namesPattern()) listed.list.clusterSizes.clear();
    listed.claims = claimsOf(listed.list, drawn, options.namesPattern());
    printNotes(listed.claims.notes);
    const std::string what =
        fmt::format("{} for {}", describeRows(asked, listed), listed.claims.name());
    if (!asked.complete) return checkRows(listed, patternCheck(listed, ruleOf), what, "", stop);

    const SlimeRule rule = ruleOf(listed.list.settingsOf(0));
    requireJava(rule, "so there are no seeds that --complete could miss");
    for (const auto& [row, settings] : listed.list.settingsFrom)
        if (ruleOf(settings) != rule) fail("--complete takes rows of one slime seed");
    Console console;
    const Devices devices =
        Context(options.deviceChoice()).devices(DevicesWanted::oneDevice, kernels, console);
    const ExitStatus ofRows = checkRows(listed, patternCheck(listed, ruleOf), what, "", stop);
    if (stop) return ofRows == ExitStatus::failed ? ofRows : ExitStatus::incomplete;
    Gaps gaps;
    if (!listed.list.positions.empty())
        gaps = findGaps(listed, pipeline, rule, asked.fullSeeds, devices, stop);
    note(summaryOfGaps(gaps, listed.list.positions));
    if (ofRows == ExitStatus::failed || gaps.missingSeeds != 0) return ExitStatus::failed;
    return gaps.isComplete ? ExitStatus::complete : ExitStatus::incomplete;
}

}  // namespace

void addVerifyCommand(const Command& program) {
    const auto asked = std::make_shared<VerifyOptions>();
    CommonOptions& options = asked->common;
    const Command command = program.addCommand(
        "verify", "Check anyone's list of seeds and positions with the reference");
    command.value("FILE", asked->file, "", "Rows of seed, x and z; with no header, x,z,seed")
        .isPath();
    const std::array seeds = asked->world.addTo(command, "The seed of every row");
    command.value("--at", asked->at, "X,Z", "The position of every row");
    const Option complete = command.flag(
        "--complete", asked->complete, "Also name the seeds that the list lacks at its positions");
    for (const Option seed : seeds) complete.excludes(seed);
    command
        .flag("--full-seeds", asked->fullSeeds,
              "Expect the 64-bit seeds that a blank seed box can roll")
        .needs(complete);
    addPatternOptions(command, options);
    addRuleOption(command, options);
    const Command farms = command.under("For the rows of `farm`");
    asked->score.addMaskTo(farms);
    asked->score.addSpawningTo(farms);
    command.flag("--blocks", options.blocks, "Coordinates are blocks, not chunks");
    command.value("--columns", options.columns, "X,Z,S",
                  "The columns, counted from 1: X,Z with --seed, and S with --at");
    addDeviceOptions(command, options);
    command.examples(
        {"verify seeds.csv --complete", "verify --seed 413563856 --at -2816,-1989 --pattern 3x3"});
    command.runs([&options, asked] { return verifyCommand(options, *asked); });
}

}  // namespace slime
