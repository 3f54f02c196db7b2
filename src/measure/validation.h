// `validate`: devices against the reference's exhaustive solver.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "io/write/output.h"
#include "measure/findings.h"
#include "run/observer.h"

namespace slime {

struct ValidationCase {
    std::string name;
    Pattern pattern;
    std::vector<Position> positions;
    SlimeRule rule = SlimeRule();
};

// Known positions and seeded planted worlds, every one with at least one match.
std::vector<ValidationCase> builtInCases(SlimeRule rule = SlimeRule());

// `solved` counts the positions as they are done.
Findings referenceFindings(const ValidationCase& test, u32 threads, std::atomic<double>& solved);

// Checks the four modes and these kernels, on every device and case, and writes one JSON object.
// True if all agree.
bool runValidation(const Devices& devices, std::span<const ValidationCase> cases,
                   std::span<const Kernel* const> kernels, u32 threads, Output& output,
                   Observer& observer);

}  // namespace slime
