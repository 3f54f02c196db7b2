// The reference catches a seed that a failing device invents. Only a known case shows one that it
// loses, so a long run solves some now and then.
#pragma once

#include <functional>

#include "core/stopwatch.h"
#include "tasks/solve/solve_query.h"

namespace slime {

struct KnownCase {
    Pattern pattern;
    Position at;
    u64 jobs;
    size_t seeds;

    static KnownCase solidBlock();
    // Its only seed gains by the redraw.
    static KnownCase redrawnBlock();

    // As many distinct seeds as there are, and all of them right, can only be the known ones.
    bool isAnsweredBy(const BatchResult& result) const;
};

// With the query's kernels.
bool solvesKnownCases(Device& device, const SolveQuery& query);

class SelfCheck {
public:
    // For tests.
    static inline double secondsBetween = 30;

    SelfCheck(Device& device, std::function<bool()> passes)
        : device_(device), passes_(std::move(passes)) {}

    // Throws on a wrong answer.
    void runIfDue();

private:
    Device& device_;
    std::function<bool()> passes_;
    Stopwatch sinceLast_;
};

}  // namespace slime
