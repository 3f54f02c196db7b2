// Finds the roots of each class.
#include <atomic>

#include "cpu/solve/stages.h"
#include "cpu/solve/term_table.h"
#include "search/solve/plain_steps.h"
#include "search/solve/root_sieve.h"

namespace slime::cpu {
namespace {

ClassRoots plainRoots(const BatchRun& run, Position at) {
    TermTable terms(run.pattern);
    const TabulatedPlacement placed = terms.at(at);
    ClassRoots found;
    for (u32 root = 0; root < kRootCount; ++root)
        if (plain::isRoot(placed, root) && run.target.keys.touches(root))
            found.trueRoots.push_back(root);
    run.options.reportPlainWork(plain::costsOf(run.pattern.slimeCount).rootsPerPosition);
    return found;
}

ClassRoots sievedRoots(const BatchRun& run, const RootSieve& sieve, Position at,
                       std::vector<u32>& scratch) {
    const Placement placed{run.pattern, at};
    sieveRoots(sieve, run.pipeline.roots->method == Method::grid ? &run.grid : nullptr, placed,
               scratch);
    ClassRoots found;
    for (const u32 root : scratch) {
        if (!run.target.keys.touches(root)) continue;
        const u32 cell = firstOddCell(placed, root, placed.pattern.filterCount());
        if (cell == kNoOddCell)
            found.trueRoots.push_back(root);
        else if (cell != kImpossibleRoot)
            found.oddRoots.push_back({root, cell});
    }
    return found;
}

}  // namespace

std::optional<std::vector<ClassRoots>> findRoots(const BatchRun& run, const Classes& classes) {
    const bool isPlain = run.pipeline.roots->method == Method::plain;
    std::vector<ClassRoots> roots(classes.count());
    const RootSieve& sieve = rootSieve(run.pattern.rule);
    std::atomic<u64> total = 0;
    run.pool.forEach(roots.size(), isPlain ? 1 : 16, [&](u64 begin, u64 end, u32) {
        std::vector<u32> scratch;
        for (u64 i = begin; i < end && total <= run.budget; ++i) {
            const Position at = classes.representatives[i];
            roots[i] = isPlain ? plainRoots(run, at) : sievedRoots(run, sieve, at, scratch);
            total += roots[i].trueRoots.size() + roots[i].oddRoots.size();
        }
    });
    if (total > run.budget) return std::nullopt;
    return roots;
}

}  // namespace slime::cpu
