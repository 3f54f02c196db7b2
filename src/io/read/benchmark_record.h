// One output of the benchmark, as `compare` reads it back.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "math/integers.h"

namespace slime {

constexpr std::array<std::string_view, 5> kTimeKeys = {"host_ms", "build_ms", "root_ms",
                                                       "expand_ms", "search_ms"};

struct BenchmarkRecord {
    std::string device;
    std::string pattern;
    u64 positions = 0;
    u64 jobs = 0;
    // By mode and time key: one sample for each round.
    std::array<std::array<std::vector<double>, kTimeKeys.size()>, 4> times;
    bool modesAgree = false;
    // Seed, x and z.
    std::vector<std::array<i64, 3>> matches;
    // What the reader passed over.
    std::vector<std::string> notes;
};

// Throws, with the line, if the file is not a finished benchmark's output.
BenchmarkRecord readBenchmarkRecord(const std::string& path);

}  // namespace slime
