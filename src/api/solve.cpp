// From a SolveRequest to one of four tasks: in known worlds, the nearest, a census, or in order.
#include "api/checks.h"
#include "api/earlier_runs.h"
#include "api/handlers.h"
#include "io/read/drawings.h"
#include "io/shipped.h"
#include "io/text/seeds.h"
#include "tasks/census/census_task.h"
#include "tasks/nearest/nearest_task.h"
#include "tasks/scan/scan_task.h"

namespace slime {
namespace {

// What a search is asked, in known worlds or not.
struct Question {
    Forms forms;
    Where where;
    Nearest nearest;
    std::optional<u64> limit;
    Wording wording;
};

DrawnPattern patternOf(const SolveRequest& request) {
    return request.pattern.value_or(SolveRequest::usualPattern());
}

// No default may start a search that is hopeless, or takes days.
void chooseAreaInKnownWorlds(SolveRequest& request, Observer& observer) {
    Area& area = request.search.area;
    if (area.isGiven()) return;
    if (!request.pattern)
        fail(
            "say which pattern to look for, since hardly a world has the usual 5x5. Most have "
            "--pattern 2x2 within 1,000 blocks, --pattern 2x3 --rotate within 10,000, and "
            "--pattern 3x3 somewhere. For the best place to build, see `pipeline_bench farm`");
    if (!request.search.worldsAreListed || request.nearest) return;
    area.extent = Area::Around{SolveRequest::kUsualRadius};
    observer.say("No area is given, so this searches --radius {} in each world.",
                 SolveRequest::kUsualRadius.count);
}

Nearest nearestOf(const SolveRequest& request, Observer& observer) {
    const Area& area = request.search.area;
    const bool hasWorlds = !request.search.worlds.empty();
    if (!request.nearest && (area.isGiven() || !hasWorlds)) {
        if (area.center && !area.is<Area::Around>())
            fail("--center goes with --radius or --nearest");
        return {};
    }
    if (request.counts && hasWorlds)
        fail("--count with a seed needs an area, such as --radius R or --world, and no --nearest");
    const i64 count =
        within("--nearest", request.nearest.value_or(SolveRequest::kUsualNearest), 1, kMaxNearest);
    const Position center = area.centerChunk();
    if (!request.nearest)
        observer.say(
            "No area is given, so this looks for the {} matches nearest to chunk {},{} "
            "(--nearest {}).",
            count, center.x, center.z, count);
    return {center, u64(count)};
}

// Empty if the user has asked for few enough matches.
std::string remedyFor(const SolveRequest& request, const Nearest& nearest) {
    if (request.counts || request.limit) return "";
    if (nearest && !request.search.worlds.empty())
        return "a smaller --nearest, or take fewer seeds";
    if (nearest) return "--count";
    return fmt::format("{}--count, or ask for the --nearest N",
                       request.search.run.directory ? "" : "--limit N or ");
}

// Takes the area out of the request.
Question questionOf(SolveRequest& request, Observer& observer) {
    const DrawnPattern drawn = patternOf(request);
    Area& area = request.search.area;
    Forms forms = request.rotate || request.mirror ? formsOf(drawn, request.rotate, request.mirror)
                                                   : Forms(drawn.pattern);
    const Nearest nearest = nearestOf(request, observer);
    if (nearest && !area.isGiven()) area.extent = Area::World();
    // A pattern's either-cells count towards its size, and a turn swaps its sides.
    BlockSize least{drawn.width, drawn.height};
    if (request.rotate) least.width = least.height = std::min(drawn.width, drawn.height);
    for (Form& form : forms.all) {
        const auto height = u32(std::ranges::count(form.name, '/') + 1);
        if (area.is<Area::World>() && forms.count() > 1)
            form.last = worldFor({drawn.width * drawn.height / height, height}).southEast();
    }
    const Kernel* roots = request.search.worlds.empty()
                              ? pipelineWith(request.search.kernels, area.isRegion()).roots
                              : nullptr;
    const NamedWhere named = resolveArea(std::exchange(area, {}), worldFor(least), roots,
                                         request.search.threads, observer);

    std::string name = drawn.name();
    if (forms.count() > 1) name += fmt::format(" in {} forms", forms.count());
    Question question{std::move(forms),
                      named.where,
                      nearest,
                      {},
                      {drawn.text, name + remarkOn(request.search.rule), named.name,
                       remedyFor(request, nearest)}};
    if (request.limit)
        question.limit = u64(within("--limit", *request.limit, 1, kMaxListedMatches));
    return question;
}

void noteIfShipped(const SolveQuery& query, Observer& observer) {
    if (query.rule != SlimeRule() || query.forms.count() > 1) return;
    const auto [width, height] = query.pattern().solidBlock();
    const std::string file = fmt::format("world-{}x{}.csv", width, height);
    if (std::ranges::count(shippedFiles(), file, &ShippedFile::name) == 0) return;
    observer.say(
        "Note: this answer is shipped, so you need not wait: `pipeline_bench shipped {}` has every "
        "position, and `solve --pattern {}x{} --at X,Z` lists the seeds of one.",
        file, width, height);
}

// A stored run goes on with the units that it began with.
bool isStoredInOrder(const RunOptions& run) {
    const std::optional<Manifest> stored = earlierManifest(run);
    return stored && !stored->getOr("census", true);
}

// Throws if the row join is forced, and cannot take the query.
bool mayJoinRows(const SolveQuery& query, bool mayBeCensus) {
    const Kernel* search = query.pipeline.search;
    const bool isForced = search != nullptr && search->needsCensus();
    const bool mayJoin =
        mayBeCensus && query.pipeline.roots == nullptr && (search == nullptr || isForced);
    if (isForced && !mayJoin)
        fail(
            "the kernel {} takes solid blocks at least 5 wide and 4 tall, over regions at least {} "
            "tall, with no --limit, no --nearest and no other kernel",
            search->name, withCommas(kShortestCensus));
    if (isForced && query.rule != joinRule())
        fail("the kernel {} fits only the usual slime seed", search->name);
    return mayJoin;
}

void searchKnownWorlds(SolveRequest& request, Search& search, Observer& observer) {
    chooseAreaInKnownWorlds(request, observer);
    const Question asked = questionOf(request, observer);
    search.heading = MatchColumns::of(request.counts, asked.forms, asked.nearest)
                         .inKnownWorlds(request.search.fullSeeds);
    ScanQuery query{takeDistinctWorlds(request.search, asked.where, !asked.nearest),
                    asked.forms,
                    asked.where,
                    request.counts,
                    asked.limit,
                    asked.nearest,
                    onlyKernelOf(request.search, Stage::scan, asked.where),
                    request.search.rule};
    if (query.kernel != nullptr && !takesPattern(*query.kernel, query.forms.first()))
        fail("the kernel {} needs a slime cell", query.kernel->name);
    search.coreSeconds = modelledCoreSeconds(query);
    search.makeTask = [query = std::move(query), wording = asked.wording](Devices devices) {
        return std::make_unique<ScanTask>(std::move(devices), query, wording);
    };
}

void searchAllSeeds(SolveRequest& request, Search& search, Observer& observer) {
    requireJava(request.search.rule, "so there are no seeds to search");
    requireSlimeCell(patternOf(request));
    if (request.nearest && request.limit)
        fail(
            "over all seeds, --nearest takes no --limit: --count gives one seed for each position");
    const bool isWholeWorld = request.search.area.is<Area::World>();
    const Question asked = questionOf(request, observer);
    const bool listsAsItGoes = !search.run.directory && !asked.nearest;
    const SolveQuery query{
        .forms = asked.forms,
        .where = asked.where,
        .goal = request.counts ? Goal::counts : Goal::seeds,
        .limit =
            asked.limit.value_or(listsAsItGoes ? request.mostHeld.value_or(kNoLimit) : kNoLimit),
        .pipeline = pipelineWith(search.kernels, asked.where.region() != nullptr),
        .rule = request.search.rule,
        .nearest = asked.nearest};
    search.heading = columnsOf(query).overAllSeeds(request.search.fullSeeds);

    // A limit and the nearest need an order, which a census does not keep.
    const bool mayBeCensus =
        canBeCensus(query.forms, query.where) && !asked.limit && !asked.nearest;
    const bool isResumedInOrder = mayBeCensus && isStoredInOrder(search.run);
    const bool mayJoin = mayJoinRows(query, mayBeCensus) && !isResumedInOrder;
    // A run directory's plan must not depend on the device.
    const bool mustBeCensus = mayBeCensus && search.run.directory && !isResumedInOrder;
    if (isWholeWorld && !asked.nearest) noteIfShipped(query, observer);
    if (!query.nearest) search.coreSeconds = coreSecondsIfUnrelated(query);
    search.makeTask = [=, wording = asked.wording](Devices devices) -> std::unique_ptr<Task> {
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

}  // namespace

Search searchFor(SolveRequest request, Observer& observer) {
    adoptStoredDefaults(request);
    const SearchSettings& settings = request.search;
    if (request.limit && (request.counts || settings.run.directory))
        fail("--limit excludes --count and --run-dir");
    const std::optional<Block> centerOfSave = placeLandmark(request.search, observer);
    Search search{
        {},
        Additions::of(settings.isInBlocks, settings.rule),
        {"solve", settings.fullSeeds, request.limit.has_value(), settings.isInBlocks, centerOfSave},
        settings.kernels,
        settings.run};
    (settings.worlds.empty() ? searchAllSeeds : searchKnownWorlds)(request, search, observer);
    return search;
}

}  // namespace slime
