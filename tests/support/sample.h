// The sanitizers slow the engines down many times over, and see a misuse of memory in a few cases
// as well as in many. So under them a heavy test takes its first cases. Every other build takes
// all.
#pragma once

#include <cstddef>
#include <limits>

namespace slime::test {

#ifdef __SANITIZE_ADDRESS__
constexpr bool kIsSanitized = true;
#else
constexpr bool kIsSanitized = false;
#endif

constexpr size_t sampled(size_t few, size_t all = std::numeric_limits<size_t>::max()) {
    return kIsSanitized ? few : all;
}

}  // namespace slime::test
