// The row-set scan of one column on the CPU.
#pragma once

#include <functional>
#include <vector>

#include "search/solve/row_sets.h"

namespace slime::cpu {

using OnPassed = std::function<void(u32 row, u32 baseValue)>;

// `sets` is scratch space.
void scanColumn(FilterRows filter, Column column, std::vector<u64>& sets, const OnPassed& onPassed);

}  // namespace slime::cpu
