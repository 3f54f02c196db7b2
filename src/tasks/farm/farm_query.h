// What `farm` is asked.
#pragma once

#include "core/where.h"
#include "search/kernels.h"
#include "tasks/farm/farm_rules.h"

namespace slime {

struct FarmQuery {
    // Distinct. None stands for all.
    std::vector<u64> seeds;
    Where where;
    FarmRules rules;
    // Null leaves the choice to the dispatcher.
    const Kernel* kernel = nullptr;

    double sites() const { return double(seeds.size()) * double(where.size()); }
};

}  // namespace slime
