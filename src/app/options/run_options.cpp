#include "app/options/run_options.h"

#include <fmt/format.h>

#include <charconv>

#include "app/options/output_paths.h"
#include "app/options/shard_option.h"
#include "io/text/messages.h"
#include "io/text/shell_words.h"

namespace slime {
namespace {

double timeLimitOf(const std::string& text) {
    constexpr double kLongest = 1e9;
    double seconds = 0;
    const char* end = std::from_chars(text.data(), text.data() + text.size(), seconds).ptr;
    if (end == text.data() + text.size() && seconds > 0 && seconds <= kLongest) return seconds;
    fail("--time-limit takes a number of seconds above 0, not {}", quote(text));
}

// It must work outside the job too, where Slurm names no shard.
std::string resumeCommand(std::span<const std::string> typed, Shard shard) {
    std::vector<std::string> words(typed.begin(), typed.end());
    for (size_t i = 1; i < words.size(); ++i)
        if (words[i] == "--shard=slurm" || (words[i] == "slurm" && words[i - 1] == "--shard"))
            words[i].replace(words[i].find("slurm"), 5,
                             fmt::format("{}/{}", shard.index, shard.count));
    return shellWords(words);
}

}  // namespace

RunOptions TypedRunOptions::parsed(const Command& command,
                                   std::span<const std::string> words) const {
    std::vector<std::string> directories;
    if (directory) directories.push_back(*directory);
    if (stats) refuseOverOtherFiles("--stats", *stats, command.given(), directories);
    checkOutputPath(result, command.given(), directories);
    if (shard && result.output)
        fail("a shard prints no rows: give --output to `pipeline_bench merge`");
    RunOptions options{command.name(), result.parsed(), stats, directory};
    if (shard) options.shard = shardOption(*shard);
    if (timeLimit) options.timeLimit = timeLimitOf(*timeLimit);
    options.isDryRun = dryRun;
    options.resumeCommand = resumeCommand(words, options.shard.value_or(Shard{}));
    return options;
}

Option addRunOptions(const Command& command, TypedRunOptions& options) {
    const Command results = command.under("Results");
    results.value("--stats", options.stats, "F", "Write counts and the time to F, as JSON")
        .isFor(Use::oneRun);
    results.flag("--dry-run", options.dryRun, "Only estimate the jobs, matches and time")
        .isFor(Use::oneRun);
    const Command longRuns = command.under("Long runs");
    const Option directory = longRuns.value("--run-dir", options.directory, "DIR",
                                            "Keep progress in DIR, and resume from it");
    longRuns
        .value("--shard", options.shard, "I/N|slurm",
               "Do only part I (from 0) of N, for `merge` to join")
        .needs(directory)
        .isFor(Use::oneRun);
    longRuns.value("--time-limit", options.timeLimit, "SECONDS", "Stop then, as for Ctrl-C")
        .isFor(Use::oneRun);
    return directory.isFor(Use::directory);
}

}  // namespace slime
