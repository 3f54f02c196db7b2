#include "app/options/solve_options.h"

#include "app/options/common_grammar.h"
#include "io/read/drawings.h"
#include "io/shipped.h"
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

void noteIfShipped(const SolveQuery& query) {
    if (query.rule != SlimeRule() || query.forms.count() > 1) return;
    const auto [width, height] = query.pattern().solidBlock();
    const std::string file = fmt::format("world-{}x{}.csv", width, height);
    if (std::ranges::count(shippedFiles(), file, &ShippedFile::name) == 0) return;
    note(
        "Note: this answer is shipped, so you need not wait: `pipeline_bench shipped {}` has every "
        "position, and `solve --pattern {}x{} --at X,Z` lists the seeds of one.",
        file, width, height);
}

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
    const NamedWhere named =
        resolveWhere(where, common, worldFor(least),
                     solve.hasSeeds() ? nullptr : common.pipeline(where.isRegion()).roots);

    Question question{
        std::move(forms), named.where, nearest, {}, {drawn.text, drawn.name(), named.name, ""}};
    if (question.forms.count() > 1)
        question.wording.patternName += fmt::format(" in {} forms", question.forms.count());
    question.wording.patternName += remarkOn(common.rule());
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

struct CensusChoice {
    bool isAllowed;
    bool mayJoin;
};

CensusChoice chooseCensus(const SolveQuery& query, bool needsOrder) {
    const bool fits = canBeCensus(query.forms, query.where) && !needsOrder;
    const Kernel* search = query.pipeline.search;
    const bool namesJoin = search != nullptr && search->needsCensus();
    const bool isAllowed = fits && (namesJoin || isCensusUnasked(query.pattern()));
    const bool mayJoin =
        isAllowed && query.pipeline.roots == nullptr && (search == nullptr || namesJoin);
    if (namesJoin && !mayJoin)
        fail(
            "the kernel {} takes solid blocks at least 5 wide and 4 tall, over regions at least {} "
            "tall, with no --limit, no --nearest and no other kernel",
            search->name, withCommas(kShortestCensus));
    if (namesJoin && query.rule != joinRule())
        fail("the kernel {} fits only the usual slime seed", search->name);
    if (fits && !isAllowed && search == nullptr && query.rule == joinRule())
        note(
            "Note: --kernel row-join is far quicker for this search, but prints its rows only at "
            "the end.");
    return {isAllowed, mayJoin};
}

}  // namespace

TaskMaker SolveOptions::readScanTask(const CommonOptions& common) const {
    refuseForKnownWorlds(run.result.parsed().style);
    const Question asked = readQuestion(common, *this);
    const ScanQuery query{readSeeds(common, asked.where, !asked.nearest),
                          asked.forms,
                          asked.where,
                          count,
                          asked.limit,
                          asked.nearest,
                          kernelFor(common, Stage::scan, asked.where),
                          common.rule()};
    if (query.kernel != nullptr && !takesPattern(*query.kernel, query.forms.first()))
        fail("the kernel {} needs a slime cell", query.kernel->name);
    return [query, wording = asked.wording](Devices devices) {
        return std::make_unique<ScanTask>(std::move(devices), query, wording);
    };
}

void SolveOptions::addTo(const Command& command, CommonOptions& common) {
    addWhereOptions(command, where);
    command.under("Where (FILE, or one of these)")
        .value("--nearest", nearest, "N",
               "Only the N matching positions nearest to the center; alone, in the whole world");
    addSeedOptions(command.under("In known worlds, and not over all seeds"));
    addPatternOptions(command, common);
    command.flag("--rotate", rotate, "Also the pattern's quarter turns");
    command.flag("--mirror", mirror, "Also each form flipped east to west");
    addRuleOption(command, common);
    addReaderOptions(command, common);
    const Command results = command.under("Results");
    addResultOptions(results, run.result);
    const Option counts = results.flag(
        "--count", count, "Only how many: at each position, or with a seed in each world");
    const Option limited = results.value("--limit", limit, "N", "Stop after N matches")
                               .excludes(counts)
                               .isFor(Use::oneRun);
    addRunOptions(command, run).excludes(limited);
    addDeviceOptions(command, common);
    addKernelOptions(command, common);
}

TaskMaker SolveOptions::readTask(const CommonOptions& common) const {
    const ResultStyle style = run.result.parsed().style;
    if (count) refuseForCounts(style);
    if (hasSeeds()) return readScanTask(common);
    if (nearest && limit)
        fail(
            "over all seeds, --nearest takes no --limit: --count gives one seed for each position");
    const Question asked = readQuestion(common, *this);
    const bool holdsAll = style.holdsSeeds() && !run.directory && !asked.nearest;
    const SolveQuery query{.forms = asked.forms,
                           .where = asked.where,
                           .goal = count ? Goal::counts : Goal::seeds,
                           .limit = asked.limit.value_or(holdsAll ? kMaxHeldSeeds : kNoLimit),
                           .pipeline = common.pipeline(asked.where.region() != nullptr),
                           .rule = common.rule(),
                           .nearest = asked.nearest};

    // A limit and the nearest need an order, which the row join does not keep.
    const CensusChoice census = chooseCensus(query, limit || asked.nearest);
    if (where.world && !asked.nearest) noteIfShipped(query);
    // A run directory's plan must not depend on the device.
    const bool mustBeCensus = census.isAllowed && run.directory;
    return [=, wording = asked.wording](Devices devices) -> std::unique_ptr<Task> {
        if (query.nearest) return std::make_unique<NearestTask>(std::move(devices), query, wording);
        const bool joins =
            census.mayJoin && std::ranges::all_of(devices, [&](const auto& device) {
                return canJoinRows(query.pattern(), query.rule, device->info().hardware);
            });
        if (joins || mustBeCensus)
            return std::make_unique<CensusTask>(std::move(devices), query, joins, wording);
        return std::make_unique<SolveTask>(std::move(devices), query, wording);
    };
}

}  // namespace slime
