#include <fmt/format.h>

#include "api/checks.h"
#include "app/commands/commands.h"
#include "app/options/farm_options.h"
#include "app/stop_guard.h"
#include "io/text/messages.h"
#include "tasks/verify/verify.h"

namespace slime {
namespace {

struct VerifyOptions {
    CommonOptions common;
    Typed file;
    Typed seed;
    Typed at;
    ScoreOptions score;
    bool complete = false;
    bool fullSeeds = false;
};

ListedRows readListedRows(const CommonOptions& options, const VerifyOptions& asked) {
    if (asked.file.has_value() == (asked.seed && asked.at))
        fail("give a FILE with at most one of --seed and --at, or both of those and no FILE");
    ListedRows listed{"", {}, 1};
    const Position at = chunkOf(pointOption("--at", asked.at.value_or("0,0"), options.units()));
    const i64 seed = asked.seed ? seedOption(*asked.seed).number : 0;
    if (asked.file) {
        const Wanted withoutSeed = asked.at ? Wanted::seeds : Wanted::matches;
        ReadOptions reading = options.readOptions(asked.seed ? Wanted::positions : withoutSeed);
        reading.keepsLines = true;
        reading.readsFarms = !options.namesPattern();
        // That a position has no seed is a claim too.
        reading.mayBeEmpty = asked.at && asked.complete;
        LineReader file(*asked.file);
        readPositions(file, reading, listed.list);
        printNotes(listed.list.notes);
        listed.source = file.name();
        listed.rows = listed.list.lines.size();
    }
    if (asked.at) listed.list.positions.assign(1, at);
    if (asked.seed) listed.list.seeds.assign(1, seed);
    return listed;
}

std::string summaryOfGaps(const Gaps& gaps, const std::vector<Position>& positions) {
    const u64 distinct = positions.empty() ? 0 : Where(positions).size();
    const std::string where = " at its " + counted(distinct, "position", "positions");
    if (!gaps.isComplete) {
        return fmt::format(
            " The search{} is incomplete: interrupted with {} missing, and more may be.", where,
            counted(gaps.missingSeeds, "seed", "seeds"));
    }
    return fmt::format(
        " The list lacks {}{}.",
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

ExitStatus verifyFarms(const CommonOptions& options, const VerifyOptions& asked,
                       const ListedRows& listed, const Stop& stop) {
    if (listed.list.farms.size() != listed.rows)
        fail("only some rows of {} are farms: check those in a file of their own", listed.source);
    if (asked.complete) fail("--complete is for a pattern, and {} lists farms", listed.source);
    const FarmRules rules = rulesOf(asked.score.parsed(ScoreBy::chunks), {}, options.rule());
    Console console;
    const CheckedRows rows = reportWrongRows(listed, farmCheck(listed, rules.score(), rules.rule),
                                             console, stop, standardOutput());
    if (rows.checked != listed.rows) return reportInterruption(listed, rows);
    if (rows.wrong != 0 && !(asked.score.mask && asked.score.height))
        note("Note: if the search had another --mask or --height, give it here too.");
    note("Checked {} (mask {}, height {}): {} right, {} wrong.",
         counted(listed.rows, "farm", "farms"), rules.mask, rules.height,
         withCommas(listed.rows - rows.wrong), withCommas(rows.wrong));
    return rows.wrong != 0 ? ExitStatus::failed : ExitStatus::complete;
}

ExitStatus verifyCommand(const CommonOptions& options, const VerifyOptions& asked) {
    const DrawnPattern drawn = options.drawnPattern();
    if (asked.complete) requireSlimeCell(drawn);
    const Kernels kernels = options.forcedKernels();
    const Pipeline pipeline = pipelineWith(kernels, false);
    ListedRows listed = readListedRows(options, asked);
    Stop stop;
    const StopGuard guard(stop, standardOutput());
    if (!listed.list.farms.empty()) return verifyFarms(options, asked, listed, stop);
    if ((asked.score.mask || asked.score.height) && listed.rows != 0)
        fail("--mask and --height are for the rows of `farm`, and not for a pattern");
    listed.claims = claimsOf(listed.list, drawn, options.namesPattern());
    printNotes(listed.claims.notes);
    Console console;
    Devices devices;
    if (asked.complete)
        devices =
            Context(options.deviceChoice()).devices(DevicesWanted::oneDevice, kernels, console);

    const auto [checked, wrong] = reportWrongRows(listed, patternCheck(listed, options.rule()),
                                                  console, stop, standardOutput());
    if (checked != listed.rows) return reportInterruption(listed, {checked, wrong});
    Gaps gaps;
    if (asked.complete && !listed.list.positions.empty())
        gaps = findGaps(listed, pipeline, options.rule(), asked.fullSeeds, devices, stop);
    if (wrong != 0 && wrong == listed.rows && !options.namesPattern() &&
        listed.claims.name() == drawn.name())
        note("Note: if the list is for another pattern than 5x5, give it with --pattern.");
    note("Checked {}{} for {}: {} right, {} wrong.{}", counted(listed.rows, "row", "rows"),
         asked.seed ? fmt::format(" of seed {}", listed.seed(0)) : "", listed.claims.name(),
         withCommas(listed.rows - wrong), withCommas(wrong),
         asked.complete ? summaryOfGaps(gaps, listed.list.positions) : "");
    if (wrong != 0 || gaps.missingSeeds != 0) return ExitStatus::failed;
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
    const Option seed =
        command.value("--seed", asked->seed, "S", "The seed of every row: a number, or text");
    command.value("--at", asked->at, "X,Z", "The position of every row");
    const Option complete = command
                                .flag("--complete", asked->complete,
                                      "Also name the seeds that the list lacks at its positions")
                                .excludes(seed);
    command
        .flag("--full-seeds", asked->fullSeeds,
              "Expect the 64-bit seeds that a blank seed box can roll")
        .needs(complete);
    addPatternOptions(command, options);
    addRuleOption(command, options);
    const Command farms = command.under("For the rows of `farm`");
    asked->score.addMaskTo(farms);
    asked->score.addHeightTo(farms);
    command.flag("--blocks", options.blocks, "Coordinates are blocks, not chunks");
    command.value("--columns", options.columns, "X,Z,S",
                  "The columns, counted from 1: X,Z with --seed, and S with --at");
    addDeviceOptions(command, options);
    command.examples(
        {"verify seeds.csv --complete", "verify --seed 413563856 --at -2816,-1989 --pattern 3x3"});
    command.runs([&options, asked] { return verifyCommand(options, *asked); });
}

}  // namespace slime
