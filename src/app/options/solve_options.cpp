#include "app/options/solve_options.h"

#include "app/options/common_grammar.h"
#include "io/text/messages.h"
#include "tasks/census/census_task.h"
#include "tasks/solve/solve_printer.h"

namespace slime {

void addSolveOptions(const Command& command, CommonOptions& common, SolveOptions& solve) {
    addWhereOptions(command, solve.where);
    addPatternOptions(command, common);
    addReaderOptions(command, common);
    const Command results = command.under("Results");
    addResultOptions(results, solve.run.result);
    const Option count =
        results.flag("--count", solve.count, "Only how many, and the smallest, at each position");
    const Option limit = results.value("--limit", solve.limit, "N", "Stop after N matches")
                             .excludes(count)
                             .isFor(Use::oneRun);
    addRunOptions(command, solve.run).excludes(limit);
    addDeviceOptions(command, common);
    addKernelOptions(command, common);
}

TaskMaker readSolveTask(const CommonOptions& common, const SolveOptions& solve) {
    const ResultStyle style = solve.run.result.parsed().style;
    if (solve.count) refuseForCounts(style);
    const DrawnPattern drawn = common.drawnPattern();
    const NamedWhere named = resolveWhere(solve.where, common, drawn);
    SolveQuery query{drawn.pattern,
                     named.where,
                     solve.count ? Goal::counts : Goal::seeds,
                     style.holdsSeeds() && !solve.run.directory ? kMaxHeldSeeds : kNoLimit,
                     common.pipeline(solve.where.isRegion()),
                     common.rule};
    if (solve.limit)
        query.limit = u64(integerOption("--limit", *solve.limit, 1, kMaxListedMatches));
    SolveWording wording{drawn.text, drawn.name(), named.name,
                         solve.run.directory ? "--count" : "--limit N or --count"};
    if (solve.count || solve.limit) wording.remedy.clear();

    // A limit needs the search order, which the row join does not keep.
    const Kernel* search = query.pipeline.search;
    const bool mayJoin = isCensus(query.pattern, query.where) && !solve.limit &&
                         query.pipeline.roots == nullptr &&
                         (search == nullptr || search->needsCensus());
    if (search != nullptr && search->needsCensus() && !mayJoin)
        fail(
            "the kernel {} takes solid blocks of 5x5 and larger, over regions at least {} "
            "tall, with no --limit and no other kernel",
            search->name, withCommas(kShortestCensus));
    // A run directory's plan must not depend on the device.
    const bool mustBeCensus = solve.run.directory && isCensus(query.pattern, query.where);
    return [=](Devices devices) -> std::unique_ptr<Task> {
        const bool joins =
            mayJoin && std::ranges::all_of(devices, [&](const auto& device) {
                return canJoinRows(query.pattern, query.rule, device->info().hardware);
            });
        if (joins || mustBeCensus)
            return std::make_unique<CensusTask>(std::move(devices), query, joins, wording);
        return std::make_unique<SolveTask>(std::move(devices), query, wording);
    };
}

}  // namespace slime
