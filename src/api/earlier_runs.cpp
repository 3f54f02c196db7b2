#include "api/earlier_runs.h"

#include "io/journal/run_directory.h"
#include "tasks/common/strip_plan.h"

namespace slime {
namespace {

std::optional<Manifest> manifestUpTo(u64 format, const RunOptions& run) {
    std::optional<Manifest> stored = run.directory ? storedManifest(*run.directory) : std::nullopt;
    if (stored && stored->format > format) stored.reset();
    return stored;
}

}  // namespace

std::optional<Manifest> earlierManifest(const RunOptions& run) { return manifestUpTo(2, run); }

bool wasStoredBeforeBiomes(const RunOptions& run) { return manifestUpTo(3, run).has_value(); }

bool wasStoredSiteBySite(const RunOptions& run) {
    const std::optional<Manifest> stored = manifestUpTo(kManifestFormat, run);
    return stored && stored->get<std::string>("task") == "best-seeds";
}

std::optional<Block> storedCenterOfSave(const RunOptions& run) {
    const std::optional<Manifest> stored = manifestUpTo(kManifestFormat, run);
    if (!stored || !stored->has("save_center_x")) return std::nullopt;
    return Block{stored->get<i64>("save_center_x"), stored->get<i64>("save_center_z")};
}

void adoptStoredDefaults(SolveRequest& request) {
    const SearchSettings& search = request.search;
    if (!earlierManifest(search.run)) return;
    if (!request.pattern) request.pattern = SolveRequest::usualPattern();
    if (!search.worlds.empty() && !search.area.isGiven() && !request.nearest)
        request.nearest = SolveRequest::kUsualNearest;
}

void adoptStoredDefaults(FarmRequest& request) {
    if (!wasStoredBeforeBiomes(request.search.run)) return;
    request.score.countsBiomes = false;
    request.search.choice.version.reset();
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
