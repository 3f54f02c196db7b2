// The complete roots and matches of one run, in a form that can be compared.
#pragma once

#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "search/solve/seed_solver.h"

namespace slime {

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

// The matches stay in the back end's order, so that a wrong order is a difference too.
Findings findingsOf(const Backend& backend, const BatchResult& result);

// Such as "lacks seed 5 at 1,2". Nothing if the lists are equal.
std::optional<std::string> firstDifference(std::span<const Indexed> expected,
                                           std::span<const Indexed> actual, std::string_view noun,
                                           std::span<const Position> positions);

// Throws if the run went over its budget.
BatchResult runWhole(Backend& backend, const Batch& batch, const Pipeline& pipeline);

}  // namespace slime
