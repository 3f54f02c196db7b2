// --shard I/N, and --shard slurm.
#pragma once

#include <string>

#include "run/plan.h"

namespace slime {

constexpr i64 kMaxShards = 1'000'000;

Shard shardOption(const std::string& text);

}  // namespace slime
