#include "tasks/solve/self_check.h"

#include "io/read/pattern_reader.h"
#include "tasks/recheck.h"

namespace slime {

KnownCase KnownCase::solidBlock() { return {parsePattern("5x5").pattern, {51069, 419124}, 84, 24}; }
KnownCase KnownCase::redrawnBlock() {
    return {parsePattern("4x4").pattern, {1210170, -401013}, 503, 1};
}

bool KnownCase::isAnsweredBy(const BatchResult& result) const {
    Rechecker reference(pattern, SlimeRule());
    return result.jobs == jobs && result.hits.size() == seeds &&
           std::ranges::adjacent_find(result.hits) == result.hits.end() &&
           std::ranges::all_of(result.hits, [&](const Hit& hit) {
               return hit.index == 0 && reference.accepts(hit.seed, at);
           });
}

bool solvesKnownCases(Device& device, const SolveQuery& query) {
    const bool inColumns = query.where.hasColumns();
    return std::ranges::all_of(
        std::array{KnownCase::solidBlock(), KnownCase::redrawnBlock()},
        [&](const KnownCase& known) {
            const Batch batch = Where(Region::between(known.at, known.at), inColumns).batch(0, 1);
            return known.isAnsweredBy(
                device.solver(known.pattern, SlimeRule(), {.takesColumns = inColumns})
                    ->run(batch, {query.pipeline}));
        });
}

void SelfCheck::runIfDue() {
    if (sinceLast_.ms() < 1000 * secondsBetween) return;
    if (!passes_()) {
        throw std::runtime_error(
            device_.info().device +
            " got a known case wrong, so it may have lost seeds before: check it with "
            "`pipeline_bench validate`, and remove this run's journals if it kept any");
    }
    sinceLast_.lapMs();
}

}  // namespace slime
