// The self-check of a search over all seeds.
#pragma once

#include "tasks/common/self_check.h"
#include "tasks/solve/solve_query.h"

namespace slime {

// With the query's kernels.
inline bool solvesKnownCases(Device& device, const SolveQuery& query) {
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

}  // namespace slime
