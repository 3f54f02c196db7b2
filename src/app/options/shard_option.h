// --shard I/N, and --shard slurm.
#pragma once

#include <cstdlib>
#include <string>

#include "app/options/options.h"
#include "io/text/messages.h"

namespace slime {

constexpr i64 kMaxShards = 1'000'000;

inline std::optional<i64> slurmNumber(const char* variable, i64 lowest) {
    const char* text = std::getenv(variable);
    return text == nullptr ? std::nullopt
                           : std::optional(integerOption(variable, text, lowest, 100 * kMaxShards));
}

inline std::optional<Shard> arrayTask() {
    const std::optional<i64> id = slurmNumber("SLURM_ARRAY_TASK_ID", 0);
    const std::optional<i64> count = slurmNumber("SLURM_ARRAY_TASK_COUNT", 1);
    if (!id || !count) return std::nullopt;
    const i64 first = slurmNumber("SLURM_ARRAY_TASK_MIN", 0).value_or(0);
    const i64 step = slurmNumber("SLURM_ARRAY_TASK_STEP", 1).value_or(1);
    const i64 last = first + step * (*count - 1);
    if (*id < first || *id > last || (*id - first) % step != 0 ||
        slurmNumber("SLURM_ARRAY_TASK_MAX", 0).value_or(last) != last)
        fail("--shard slurm needs an array whose numbers are evenly spaced, such as 0-15");
    return Shard{u32((*id - first) / step), u32(*count)};
}

// A batch script has a rank and a task count too, although it is one process. Only srun makes a
// step.
inline std::optional<Shard> rankInStep(bool isInArray) {
    const std::optional<i64> rank = slurmNumber("SLURM_PROCID", 0);
    std::optional<i64> count = slurmNumber("SLURM_STEP_NUM_TASKS", 1);
    if (!count && !isInArray) count = slurmNumber("SLURM_NTASKS", 1);
    return rank && count ? std::optional(Shard{u32(*rank), u32(*count)}) : std::nullopt;
}

inline Shard shardFromSlurm() {
    const std::optional<Shard> task = arrayTask();
    const std::optional<Shard> rank = rankInStep(task.has_value());
    if (!task && !rank) fail("--shard slurm works only in a job array, or under srun");
    const Shard outer = task.value_or(Shard{});
    const Shard inner = rank.value_or(Shard{});
    if (inner.index >= inner.count || u64{outer.count} * inner.count > kMaxShards)
        fail("Slurm's variables name no shard among at most {}", withCommas(kMaxShards));
    return {outer.index * inner.count + inner.index, outer.count * inner.count};
}

inline Shard shardOption(const std::string& text) {
    if (text == "slurm") return shardFromSlurm();
    const size_t slash = text.find('/');
    if (slash == std::string::npos)
        fail("--shard takes I/N, such as 0/4, or slurm, and not {}", quote(text));
    const i64 count = integerOption("the N of --shard I/N", text.substr(slash + 1), 1, kMaxShards);
    return {u32(integerOption("the I of --shard I/N", text.substr(0, slash), 0, count - 1)),
            u32(count)};
}

}  // namespace slime
