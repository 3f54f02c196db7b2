// What a run directory is for. docs/long-runs.md has the format.
#pragma once

#include <filesystem>
#include <string>

#include "io/read/pattern_reader.h"
#include "tasks/solve/solve_plan.h"

namespace slime {

constexpr u64 kRunFormat = 1;

struct Manifest {
    std::string pattern;
    bool counts;
    // A region's shape and corners, or the number and checksum of a list's positions.
    std::string where;
    PlanOutline plan;

    static Manifest of(const DrawnPattern& drawn, bool counts, const Where& where,
                       const Plan& plan);

    // The same for the same query, and part of every record's checksum.
    u64 key() const;
    // Such as "the seeds of 5x5 in the rectangle from 0,0 to 9,9".
    std::string describe() const;
    std::string json() const;
};

// Throws if the file is damaged, or from a later version.
Manifest readManifest(const std::filesystem::path& path);

}  // namespace slime
