// `validate`: back ends against the reference's exhaustive solver.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "io/write/output.h"
#include "measure/findings.h"
#include "run/exit_status.h"

namespace slime {

struct ValidationCase {
    std::string name;
    Pattern pattern;
    std::vector<Position> positions;
};

// Known positions and seeded planted worlds, every one with at least one match.
std::vector<ValidationCase> builtInCases();

// `solved` counts the positions as they are done.
Findings referenceFindings(const ValidationCase& test, u32 threads, std::atomic<double>& solved);

// Checks the four modes and these kernels, on every back end and case, and writes one JSON object.
ExitStatus runValidation(std::span<const std::unique_ptr<Backend>> backends,
                         std::span<const ValidationCase> cases,
                         std::span<const Kernel* const> kernels, u32 threads, const Output& output);

}  // namespace slime
