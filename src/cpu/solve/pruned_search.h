// The tuned search of one job on the CPU.
#pragma once

#include "cpu/shared_list.h"
#include "search/solve/job.h"
#include "search/solve/middle_filter.h"

namespace slime::cpu {

using HitSink = SharedList<Hit>::Part;

void searchPruned(const TabulatedPlacement& placed, const Job& job, const FilterTables& tables,
                  u32 segments, const SearchTarget& target, HitSink& sink);

}  // namespace slime::cpu
