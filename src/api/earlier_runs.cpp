#include "api/earlier_runs.h"

#include "io/journal/run_directory.h"
#include "tasks/common/strip_plan.h"

namespace slime {

std::optional<Manifest> earlierManifest(const RunOptions& run) {
    std::optional<Manifest> stored = run.directory ? storedManifest(*run.directory) : std::nullopt;
    if (stored && stored->format == kManifestFormat) stored.reset();
    return stored;
}

void adoptStoredDefaults(SolveRequest& request) {
    const SearchSettings& search = request.search;
    if (!earlierManifest(search.run)) return;
    if (!request.pattern) request.pattern = SolveRequest::usualPattern();
    if (!search.worlds.empty() && !search.area.isGiven() && !request.nearest)
        request.nearest = SolveRequest::kUsualNearest;
}

void adoptStoredDefaults(FarmRequest& request) {
    if (!earlierManifest(request.search.run)) return;
    if (!request.score.by) request.score.by = ScoreBy::blocks;
    if (!request.apart) request.apart = FarmRequest::kUsualApart;
}

bool wasStoredForWorld(const RunOptions& run, i64 seed) {
    const std::optional<Manifest> stored = earlierManifest(run);
    return stored && stored->getOr<std::string>("seeds", "") == identityOf(std::array{u64(seed)});
}

bool wasStoredForPattern(const RunOptions& run, const DrawnPattern& drawn) {
    const std::optional<Manifest> stored = earlierManifest(run);
    return stored && stored->getOr<std::string>("pattern", "") == drawn.text;
}

}  // namespace slime
