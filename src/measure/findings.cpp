#include "measure/findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "io/text/messages.h"

namespace slime {

Findings findingsOf(const Backend& backend, const BatchResult& result) {
    Findings findings;
    for (const Job& job : backend.lastJobs()) findings.roots.push_back({job.index, job.root});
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

BatchResult runWhole(Backend& backend, const Batch& batch, const Pipeline& pipeline) {
    BatchResult result = backend.run(batch, pipeline);
    if (result.overBudget) {
        throw std::runtime_error(fmt::format(
            "these positions have more than {} roots or matches, too many to hold for a comparison",
            withCommas(batch.budget)));
    }
    return result;
}

}  // namespace slime
