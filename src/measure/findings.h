// The complete roots and matches of one run, in a form that can be compared.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "io/text/messages.h"
#include "tasks/solve/estimate.h"

namespace slime {

// What the benchmark and `validate` can hold, since they compare whole lists.
constexpr u64 kMaxComparedPositions = 10'000'000;
constexpr u64 kMaxComparedJobs = 50'000'000;
constexpr u64 kMaxComparedMatches = 10'000'000;
// Far above both, for input that the sample misjudges.
constexpr u64 kComparisonBudget = 1'000'000'000;

// Throws the reason if the lists would be too long.
inline Estimate estimateComparison(SeedSolver& solver, const Pattern& pattern,
                                   std::span<const Position> positions) {
    const Estimate estimate = estimateWork(
        solver, pattern, positions.size(), [&](u64 i) { return positions[i]; },
        kMaxComparedMatches);
    const auto refuseOver = [](double expected, u64 limit, std::string_view noun) {
        if (expected <= double(limit)) return;
        fail(
            "about {} {} are expected, and at most {} can be compared: take fewer "
            "positions or more slime cells",
            roughly(expected), noun, withCommas(limit));
    };
    refuseOver(estimate.matches, kMaxComparedMatches, "matches");
    refuseOver(estimate.jobs, kMaxComparedJobs, "jobs");
    return estimate;
}

// A root or a seed, at an index in the list of positions.
struct Indexed {
    u32 index;
    u64 value;

    auto operator<=>(const Indexed&) const = default;
};

struct Findings {
    std::vector<Indexed> roots;
    std::vector<Indexed> matches;
};

// The matches stay in the solver's order, so that a wrong order is a difference too.
inline Findings findingsOf(const BatchResult& result) {
    Findings findings;
    for (const Job& job : result.jobList) findings.roots.push_back({job.index, job.root});
    std::ranges::sort(findings.roots);
    for (const Hit& hit : result.hits) findings.matches.push_back({hit.index, hit.seed});
    return findings;
}

// Such as "lacks seed 5 at 1,2". Nothing if the lists are equal.
inline std::optional<std::string> firstDifference(std::span<const Indexed> expected,
                                                  std::span<const Indexed> actual,
                                                  std::string_view noun,
                                                  std::span<const Position> positions) {
    const auto [wanted, got] = std::ranges::mismatch(expected, actual);
    if (wanted == expected.end() && got == actual.end()) return std::nullopt;
    const bool lacks = got == actual.end() || (wanted != expected.end() && *wanted < *got);
    const Indexed item = lacks ? *wanted : *got;
    const std::string where =
        item.index < positions.size()
            ? fmt::format("{},{}", positions[item.index].x, positions[item.index].z)
            : "no listed position";
    return fmt::format("{} {} {} at {}", lacks ? "lacks" : "has an extra", noun, item.value, where);
}

// Throws if the run went over that budget.
inline BatchResult runWhole(SeedSolver& solver, const Batch& batch, const Pipeline& pipeline,
                            Goal goal = Goal::seeds) {
    BatchResult result = solver.run(batch, {pipeline, goal, {}, kComparisonBudget});
    if (result.overBudget)
        fail(
            "these positions have more than {} roots or matches, too many to hold for a comparison",
            withCommas(kComparisonBudget));
    return result;
}

}  // namespace slime
