#include "measure/findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "io/text/messages.h"

namespace slime {

Estimate estimateComparison(SeedSolver& solver, const Pattern& pattern,
                            std::span<const Position> positions) {
    const Estimate estimate =
        estimateWork(solver, pattern, positions.size(), [&](u64 i) { return positions[i]; });
    const auto refuseOver = [](double expected, u64 limit, std::string_view noun) {
        if (expected <= double(limit)) return;
        throw std::runtime_error(
            fmt::format("about {} {} are expected, and at most {} can be compared: take fewer "
                        "positions or more slime cells",
                        roughly(expected), noun, withCommas(limit)));
    };
    refuseOver(estimate.matches, kMaxComparedMatches, "matches");
    refuseOver(estimate.jobs, kMaxComparedJobs, "jobs");
    return estimate;
}

Findings findingsOf(const BatchResult& result) {
    Findings findings;
    for (const Job& job : result.jobList) findings.roots.push_back({job.index, job.root});
    std::ranges::sort(findings.roots);
    for (const Hit& hit : result.hits) findings.matches.push_back({hit.index, hit.seed});
    return findings;
}

std::optional<std::string> firstDifference(std::span<const Indexed> expected,
                                           std::span<const Indexed> actual, std::string_view noun,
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

BatchResult runWhole(SeedSolver& solver, const Batch& batch, const Pipeline& pipeline, Goal goal) {
    BatchResult result = solver.run(batch, {pipeline, goal, {}, kComparisonBudget});
    if (result.overBudget) {
        throw std::runtime_error(fmt::format(
            "these positions have more than {} roots or matches, too many to hold for a comparison",
            withCommas(kComparisonBudget)));
    }
    return result;
}

}  // namespace slime
