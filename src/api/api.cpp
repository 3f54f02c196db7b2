#include "api/earlier_runs.h"
#include "api/handlers.h"
#include "core/stopwatch.h"
#include "io/text/messages.h"

namespace slime {
namespace {

std::unique_ptr<Task> taskOf(const Search& search, Context& context, Observer& observer) {
    observer.columns(search.heading);
    const auto makeFor = [&](DevicesWanted wanted) {
        return search.makeTask(context.devices(wanted, search.kernels, observer));
    };
    if (context.cpuWillDo(search.coreSeconds, search.kernels)) {
        std::unique_ptr<Task> task = makeFor(DevicesWanted::cpu);
        if (context.cpuWillDo(task->sampledCoreSeconds(), search.kernels)) return task;
    }
    return makeFor(DevicesWanted::everyGpu);
}

template <class Asked>
    requires std::constructible_from<SearchRequest, Asked>
Answer answerTo(Asked request, Context& context, Observer& observer, Stop& stop) {
    const Stopwatch checking;
    Search search = searchFor(std::move(request), observer);
    RunOptions& run = search.run;
    run.readingMs += checking.ms();
    if (run.timeLimit) stop.setTimeLimit(*run.timeLimit - run.readingMs / 1000);
    CompletingObserver completing(observer, search.additions);
    return runTask(*taskOf(search, context, completing), run, search.listing, completing, stop);
}

}  // namespace

std::optional<Block> placeLandmark(SearchSettings& search, Observer& observer) {
    if (!search.landmark) return std::nullopt;
    if (search.worlds.size() != 1)
        fail("--center spawn and --center player need one world: give --seed S or --save PATH");
    std::optional<Block> center =
        search.choice.save ? storedCenterOfSave(search.run) : std::nullopt;
    if (!center) center = search.choice.blockOf(*search.landmark, search.worlds.front(), observer);
    search.area.center = center;
    return search.choice.save ? center : std::nullopt;
}

Answer answer(Request request, Context& context, Observer& observer, Stop& stop) {
    return std::visit(
        [&](auto& asked) { return answerTo(std::move(asked), context, observer, stop); }, request);
}

double coreSecondsOf(SearchRequest request) {
    Observer silent;
    try {
        const Search search =
            std::visit([&](auto& asked) { return searchFor(std::move(asked), silent); }, request);
        return search.listing.endsAtLimit ? 0 : search.coreSeconds;
    } catch (const std::runtime_error&) {
        return 0;
    }
}

Manifest manifestOf(SearchRequest request, Context& context, Observer& observer) {
    const Search search =
        std::visit([&](auto& asked) { return searchFor(std::move(asked), observer); }, request);
    const std::unique_ptr<Task> task = taskOf(search, context, observer);
    task->refuseIfTooLong();
    return manifestOf(*task, search.listing);
}

}  // namespace slime
