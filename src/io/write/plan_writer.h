// Farms as plans for their builder.
#pragma once

#include "core/results.h"
#include "io/write/output.h"

namespace slime {

// The heading must have `planOf`.
std::unique_ptr<ResultSink> makePlanWriter(ResultHeading heading, Output& output);

}  // namespace slime
