// The complete roots and matches of one run, in a form that can be compared.
#pragma once

#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "search/solve/seed_solver.h"

namespace slime {

// A root or a seed, at a place in the list of positions.
struct Placed {
    u32 place;
    u64 value;

    auto operator<=>(const Placed&) const = default;
};

struct Findings {
    std::vector<Placed> roots;
    std::vector<Placed> matches;
};

// The matches stay in the back end's order, so that a wrong order is a difference too.
Findings findingsOf(const Backend& backend, const BatchResult& result);

// Such as "lacks seed 5 at 1,2". Nothing if the lists are equal.
std::optional<std::string> firstDifference(std::span<const Placed> expected,
                                           std::span<const Placed> actual, std::string_view noun,
                                           std::span<const Position> positions);

// Throws if the run went over its budget.
BatchResult runWhole(Backend& backend, const Batch& batch, const Recipe& recipe);

}  // namespace slime
