// Tables of benchmark times: one output alone, or two side by side.
#pragma once

#include <optional>
#include <string>

#include "io/read/benchmark_record.h"

namespace slime {

std::string tableOf(const BenchmarkRecord& record);
std::string tableOf(const BenchmarkRecord& a, const BenchmarkRecord& b);
// Each mode's name, throughput and speed-up over mode 0.
std::string speedTableOf(const BenchmarkRecord& record);

// On B's whole times, such as "faster in modes 1, 2".
std::string overallVerdict(const BenchmarkRecord& a, const BenchmarkRecord& b);

// Nothing if both have the same matches.
std::optional<std::string> matchDifference(const BenchmarkRecord& a, const BenchmarkRecord& b);

}  // namespace slime
