#include "app/options/solve_options.h"

#include "app/options/common_grammar.h"
#include "core/repeats.h"
#include "io/read/drawings.h"
#include "tasks/census/census_task.h"
#include "tasks/nearest/nearest_task.h"
#include "tasks/scan/scan_task.h"

namespace slime {
namespace {

// What a search is asked, with a seed or without.
struct Question {
    Forms forms;
    Where where;
    Nearest nearest;
    std::optional<u64> limit;
    Wording wording;
};

Nearest nearestOption(const CommonOptions& common, const SolveOptions& solve) {
    constexpr u64 kUsualCount = 10;
    if (!solve.nearest && (solve.where.isGiven() || !solve.hasSeeds())) {
        if (solve.where.center && !solve.where.radius)
            fail("--center goes with --radius or --nearest");
        return {};
    }
    if (solve.count && solve.hasSeeds())
        fail("--count with a seed needs an area, such as --radius R or --world, and no --nearest");
    const Position center =
        positionOption("--center", solve.where.center.value_or("0,0"), common.units());
    if (solve.nearest)
        return Nearest{center, u64(integerOption("--nearest", *solve.nearest, 1, kMaxNearest))};
    note(
        "Note: no area is given, so this looks for the {} matches nearest to chunk {},{} "
        "(--nearest {}).",
        kUsualCount, center.x, center.z, kUsualCount);
    return Nearest{center, kUsualCount};
}

Question readQuestion(const CommonOptions& common, const SolveOptions& solve) {
    const DrawnPattern drawn = solve.hasSeeds() ? common.anyPattern() : common.drawnPattern();
    Forms forms = solve.rotate || solve.mirror ? formsOf(drawn, solve.rotate, solve.mirror)
                                               : Forms(drawn.pattern);
    const Nearest nearest = nearestOption(common, solve);
    WhereOptions where = solve.where;
    where.world |= nearest && !where.isGiven();
    // A pattern's either-cells count towards its size, and a turn swaps its sides.
    BlockSize least{drawn.width, drawn.height};
    if (solve.rotate) least.width = least.height = std::min(drawn.width, drawn.height);
    for (Form& form : forms.all) {
        const auto height = u32(std::ranges::count(form.name, '/') + 1);
        if (where.world && forms.count() > 1)
            form.last = worldFor({drawn.width * drawn.height / height, height}).southEast();
    }
    const NamedWhere named = resolveWhere(
        where, common, least, solve.hasSeeds() ? nullptr : common.pipeline(where.isRegion()).roots);

    Question question{
        std::move(forms), named.where, nearest, {}, {drawn.text, drawn.name(), named.name, ""}};
    if (question.forms.count() > 1)
        question.wording.patternName += fmt::format(" in {} forms", question.forms.count());
    if (solve.limit)
        question.limit = u64(integerOption("--limit", *solve.limit, 1, kMaxListedMatches));
    if (!solve.count && !solve.limit) {
        const bool mayLimit = !solve.run.directory && !solve.nearest;
        question.wording.remedy = fmt::format("{}--count{}", mayLimit ? "--limit N or " : "",
                                              nearest ? "" : ", or ask for the --nearest N");
        if (nearest && solve.hasSeeds())
            question.wording.remedy = "a smaller --nearest, or take fewer seeds";
    }
    return question;
}

// Each once.
std::vector<u64> seedsOption(const CommonOptions& common, const SolveOptions& solve) {
    if (solve.seed) return {u64(seedOption(*solve.seed).number)};
    const std::string path = solve.seeds.value_or("");
    // --columns is for the positions, if they come from a file too.
    const ReadOptions reading = solve.where.files.empty() ? common.readOptions(Wanted::seeds)
                                                          : ReadOptions{.wanted = Wanted::seeds};
    PositionList list;
    readPositions(path, reading, list);
    printNotes(list.notes);
    if (list.seeds.empty()) fail("{} holds no seeds", path);
    std::vector<u64> seeds(list.seeds.begin(), list.seeds.end());
    dropRepeats(seeds);
    return seeds;
}

TaskMaker readScanTask(const CommonOptions& common, const SolveOptions& solve) {
    refuseForScans(solve.run.result.parsed().style, solve.count);
    if (solve.seeds == "-" && std::ranges::count(solve.where.files, "-") != 0)
        fail("only one file can be standard input");
    const std::vector<const Kernel*> kernels = common.kernelsOr({});
    if (kernels.size() > 1 || (!kernels.empty() && kernels[0]->stage != Stage::scan))
        fail("with a seed, --kernel takes one kernel of the stage scan");
    const Question asked = readQuestion(common, solve);
    const ScanQuery query{seedsOption(common, solve),
                          asked.forms,
                          asked.where,
                          solve.count,
                          asked.limit,
                          asked.nearest,
                          kernels.empty() ? nullptr : kernels[0],
                          common.rule};
    refuseUnscannable(query);
    return [query, wording = asked.wording](Devices devices) {
        return std::make_unique<ScanTask>(std::move(devices), query, wording);
    };
}

}  // namespace

void addSolveOptions(const Command& command, CommonOptions& common, SolveOptions& solve) {
    addWhereOptions(command, solve.where);
    command.under("Where (FILE, or one of these)")
        .value("--nearest", solve.nearest, "N",
               "Only the N matching positions nearest to the center; alone, in the whole world");
    const Command worlds = command.under("In known worlds, and not over all seeds");
    const Option seed = worlds.value("--seed", solve.seed, "S", "One world: a number, or text");
    worlds.value("--seeds", solve.seeds, "F", "The worlds in a file").excludes(seed).isPath();
    addPatternOptions(command, common);
    command.flag("--rotate", solve.rotate, "Also the pattern's quarter turns");
    command.flag("--mirror", solve.mirror, "Also each form flipped east to west");
    addReaderOptions(command, common);
    const Command results = command.under("Results");
    addResultOptions(results, solve.run.result);
    const Option count = results.flag(
        "--count", solve.count, "Only how many: at each position, or with a seed in each world");
    const Option limit = results.value("--limit", solve.limit, "N", "Stop after N matches")
                             .excludes(count)
                             .isFor(Use::oneRun);
    addRunOptions(command, solve.run).excludes(limit);
    addDeviceOptions(command, common);
    addKernelOptions(command, common);
}

TaskMaker readSolveTask(const CommonOptions& common, const SolveOptions& solve) {
    if (solve.hasSeeds()) return readScanTask(common, solve);
    const ResultStyle style = solve.run.result.parsed().style;
    if (solve.count) refuseForCounts(style);
    if (solve.nearest && solve.limit)
        fail(
            "over all seeds, --nearest takes no --limit: --count gives one seed for each position");
    const Question asked = readQuestion(common, solve);
    const bool holdsAll = style.holdsSeeds() && !solve.run.directory && !asked.nearest;
    const SolveQuery query{.forms = asked.forms,
                           .where = asked.where,
                           .goal = solve.count ? Goal::counts : Goal::seeds,
                           .limit = asked.limit.value_or(holdsAll ? kMaxHeldSeeds : kNoLimit),
                           .pipeline = common.pipeline(asked.where.region() != nullptr),
                           .rule = common.rule,
                           .nearest = asked.nearest};

    // A limit and the nearest need an order, which the row join does not keep.
    const bool mayBeCensus =
        isCensus(query.pattern(), query.where) && !solve.limit && !asked.nearest;
    const Kernel* search = query.pipeline.search;
    const bool mayJoin = mayBeCensus && query.pipeline.roots == nullptr &&
                         (search == nullptr || search->needsCensus());
    if (search != nullptr && search->needsCensus() && !mayJoin)
        fail(
            "the kernel {} takes solid blocks of 5x5 and larger, over regions at least {} "
            "tall, with no --limit, no --nearest and no other kernel",
            search->name, withCommas(kShortestCensus));
    // A run directory's plan must not depend on the device.
    const bool mustBeCensus = mayBeCensus && solve.run.directory;
    return [=, wording = asked.wording](Devices devices) -> std::unique_ptr<Task> {
        if (query.nearest) return std::make_unique<NearestTask>(std::move(devices), query, wording);
        const bool joins =
            mayJoin && std::ranges::all_of(devices, [&](const auto& device) {
                return canJoinRows(query.pattern(), query.rule, device->info().hardware);
            });
        if (joins || mustBeCensus)
            return std::make_unique<CensusTask>(std::move(devices), query, joins, wording);
        return std::make_unique<SolveTask>(std::move(devices), query, wording);
    };
}

}  // namespace slime
