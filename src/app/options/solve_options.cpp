#include "app/options/solve_options.h"

#include <filesystem>

#include "app/options/common_grammar.h"

namespace slime {

std::vector<std::string> SolveOptions::searchArguments(const CommonOptions& common) const {
    std::vector<std::string> words;
    const auto value = [&](const char* name, const Typed& typed) {
        if (typed) words.insert(words.end(), {name, *typed});
    };
    const auto flag = [&](const char* name, bool isSet) {
        if (isSet) words.emplace_back(name);
    };
    for (const std::string& file : where.files) words.push_back(std::filesystem::absolute(file));
    value("--at", where.at);
    value("--region", where.region);
    value("--radius", where.radius);
    value("--center", where.center);
    value("--shape", where.shape);
    flag("--world", where.world);
    flag("--blocks", common.blocks);
    value("--columns", common.columns);
    value("--pattern", common.pattern);
    if (common.patternFile) value("--pattern-file", std::filesystem::absolute(*common.patternFile));
    flag("--count", count);
    value("--backend", common.backend);
    value("--threads", common.threads);
    flag("--no-avx512", common.noAvx512);
    for (const std::string& kernel : common.kernels) value("--kernel", kernel);
    return words;
}

void addSolveOptions(const Command& command, CommonOptions& common, SolveOptions& solve) {
    addWhereOptions(command, solve.where);

    const Command results = command.under("Results");
    addResultOptions(results, solve.result);
    const Option count =
        results.flag("--count", solve.count, "Only how many, and the smallest, at each position");
    const Option limit =
        results.value("--limit", solve.limit, "N", "Stop after N matches").excludes(count);
    results.value("--stats", solve.stats, "F", "Write counts and the time to F, as JSON");
    results.flag("--dry-run", solve.dryRun, "Only estimate the jobs, matches and time");

    const Command longRuns = command.under("Long runs");
    const Option directory = longRuns
                                 .value("--run-dir", solve.runDirectory, "DIR",
                                        "Keep progress in DIR, and resume from it")
                                 .excludes(limit);
    longRuns
        .value("--shard", solve.shard, "I/N|slurm",
               "Do only part I (from 0) of N, for `merge` to join")
        .needs(directory);
    longRuns.value("--time-limit", solve.timeLimit, "SECONDS", "Stop then, as for Ctrl-C");

    addCommonOptions(command, common);
}

}  // namespace slime
