#include "tasks/solve/self_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "io/read/pattern_reader.h"
#include "tasks/recheck.h"

namespace slime {
namespace {

constexpr Position kKnownBlock{51069, 419124};
constexpr u64 kKnownJobs = 84;
constexpr size_t kKnownSeeds = 24;

// As many distinct seeds as there are, and all of them right, can only be the known ones.
bool isKnownAnswer(const BatchResult& result, const Pattern& pattern) {
    Rechecker reference(pattern);
    return result.jobs == kKnownJobs && result.hits.size() == kKnownSeeds &&
           std::ranges::adjacent_find(result.hits) == result.hits.end() &&
           std::ranges::all_of(result.hits, [&](const Hit& hit) {
               return hit.index == 0 && reference.accepts(hit.seed, kKnownBlock);
           });
}

}  // namespace

void solveKnownCase(Backend& backend, const SolveQuery& query) {
    const Pattern pattern = parsePattern("5x5").pattern;
    const Column column{kKnownBlock, 1, 0};
    Batch batch{.joinsRows = query.joinsRows};
    if (query.where.hasColumns()) {
        batch.columns = {&column, 1};
    } else {
        batch.positions = {&kKnownBlock, 1};
    }
    backend.prepare(pattern, kSlimeArc);
    const bool isRight = isKnownAnswer(backend.run(batch, query.pipeline), pattern);
    backend.prepare(query.pattern, kSlimeArc);
    if (isRight) return;
    throw std::runtime_error(
        fmt::format("{} got a known case wrong, so it may have lost seeds before: check it with "
                    "`pipeline_bench validate`, and remove this run's journals if it kept any",
                    backend.info().device));
}

}  // namespace slime
