// The CPU's stages. Each one spreads its work over all threads.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/thread_pool.h"
#include "cpu/shared_list.h"
#include "cpu/solve/classes.h"
#include "search/solve/job.h"
#include "search/solve/middle_filter.h"
#include "search/solve/root_sieve.h"
#include "search/solve/row_sets.h"
#include "search/solve/seed_solver.h"

namespace slime::cpu {

// What stays the same from stage to stage of one run.
struct BatchRun {
    ThreadPool& pool;
    PatternView pattern;
    CellGrid grid;
    const SolverOptions& options;
    const Batch& batch;
    Pipeline pipeline;
    SearchTarget target;
    u64 budget;
};

struct OddRoot {
    u32 root;
    u32 cell;
};

struct ClassRoots {
    std::vector<u32> trueRoots;
    std::vector<OddRoot> oddRoots;
};

// Roots. Nothing is returned over the budget.
std::optional<std::vector<ClassRoots>> findRoots(const BatchRun& run, const Classes& classes);

// Roots and expansion in one, for columns. Returns how many redraw checks it made.
u64 scanColumns(const BatchRun& run, FilterRows filter, SharedList<Job>& jobs,
                SharedList<Hit>& hits);

// Expansion.
std::vector<u32> activeIndices(const Classes& classes, std::span<const ClassRoots> roots,
                               bool dropRootless);
std::optional<std::vector<Job>> expandToJobs(const BatchRun& run, std::span<const u32> indices,
                                             const Classes& classes,
                                             std::span<const ClassRoots> roots);

// Search. The redraw checks return how many they made.
void searchJobs(const BatchRun& run, std::span<const Job> jobs, const FilterTables& tables,
                SharedList<Hit>& hits);
u64 checkRedrawsPlainly(const BatchRun& run, SharedList<Hit>& hits);
u64 checkTrueRoots(const BatchRun& run, std::span<const Job> jobs, SharedList<Hit>& hits);
u64 checkOddRoots(const BatchRun& run, const Classes& classes, std::span<const ClassRoots> roots,
                  SharedList<Hit>& hits);

// The inner loops, each in the widest vectors that the processor has.

// Replaces `roots` with those that every filter cell allows. The grid may be null.
void sieveRoots(const RootSieve& table, const CellGrid* grid, const Placement& placed,
                std::vector<u32>& roots);

using HitSink = SharedList<Hit>::Part;

void searchPruned(const TabulatedPlacement& placed, const Job& job, const FilterTables& tables,
                  u32 segments, const SearchTarget& target, HitSink& sink);

using OnPassed = std::function<void(u32 row, u32 baseValue)>;

void scanColumn(FilterRows filter, Column column, const OnPassed& onPassed);

}  // namespace slime::cpu
