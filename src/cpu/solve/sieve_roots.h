// The root sieve on the CPU, in the widest vectors that the processor has.
#pragma once

#include <string_view>
#include <vector>

#include "search/solve/root_sieve.h"

namespace slime::cpu {

// Replaces `roots` with those that every filter cell allows.
void sieveRoots(const RootSieve& table, const Placement& placed, std::vector<u32>& roots);

// The instruction set that the tuned kernels run in, such as "AVX2".
std::string_view instructionSet();

}  // namespace slime::cpu
