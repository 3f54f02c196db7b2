// What `solve` is asked about known worlds.
#pragma once

#include <optional>

#include "core/forms.h"
#include "core/nearness.h"
#include "core/where.h"
#include "search/device.h"

namespace slime {

struct ScanQuery {
    // Distinct, and in the order of the results.
    std::vector<u64> seeds;
    Forms forms;
    Where where;
    bool counts = false;
    std::optional<u64> limit = {};
    // For each seed.
    Nearest nearest = {};
    // Null leaves the choice to the dispatcher.
    const Kernel* kernel = nullptr;
    SlimeRule rule = SlimeRule();
};

}  // namespace slime
