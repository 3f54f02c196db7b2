// From run directories to their result.
#include "run/merge.h"

#include "api/handlers.h"
#include "tasks/catalog.h"

namespace slime {

Answer answerTo(const MergeRequest& request, Context& /*context*/, Observer& observer, Stop& stop) {
    if (request.directories.empty()) fail("give a run directory");
    const StoredRun stored(request.directories);
    observer.sayEach(stored.damageNotes());
    const std::unique_ptr<Plan> plan = planOf(stored.manifest());
    CompletingObserver completing(observer, additionsOf(stored.manifest()));
    completing.columns(plan->heading(request.fullSeeds));
    const Listed listed = listStored(stored, *plan, request.fullSeeds, completing, stop);

    if (!plan->isOpenEnded && !Coverage(stored, *plan).isWhole())
        observer.note(describeGaps(stored, *plan));
    std::string whyIncomplete = stop ? "incomplete: interrupted"
                                     : "incomplete: the same search without --shard fills the gaps";
    if (plan->isOpenEnded) whyIncomplete = "not exhaustive, so better ones may exist";
    return {listed.isComplete,
            Summary{fmt::format("Merged {} with {}",
                                counted(stored.journals().size(), "journal", "journals"),
                                stored.manifest().describe()),
                    listed.found, listed.isComplete ? "complete" : whyIncomplete}};
}

}  // namespace slime
