#include "app/options/run_options.h"

#include <fmt/format.h>

#include <charconv>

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

}  // namespace

std::string resumeCommand(std::span<const std::string> words, Shard shard) {
    std::vector<std::string> line(words.begin(), words.end());
    for (size_t i = 1; i < line.size(); ++i)
        if (line[i] == "--shard=slurm" || (line[i] == "slurm" && line[i - 1] == "--shard"))
            line[i].replace(line[i].find("slurm"), 5,
                            fmt::format("{}/{}", shard.index, shard.count));
    return shellWords(line);
}

RunOptions TypedRunOptions::parsed() const {
    RunOptions options{.directory = directory, .isDryRun = dryRun};
    if (shard) options.shard = shardOption(*shard);
    if (timeLimit) options.timeLimit = timeLimitOf(*timeLimit);
    return options;
}

void TypedRunOptions::addTo(const Command& command) {
    const Command results = command.under("Results");
    results.value("--stats", stats, "F", "Write counts and the time to F, as JSON")
        .isFor(Use::oneRun);
    results.flag("--dry-run", dryRun, "Only estimate the jobs, matches and time")
        .isFor(Use::oneRun);
    const Command longRuns = command.under("Long runs");
    const Option kept =
        longRuns.value("--run-dir", directory, "DIR", "Keep progress in DIR, and resume from it")
            .isFor(Use::directory);
    longRuns
        .value("--shard", shard, "I/N|slurm", "Do only part I (from 0) of N, for `merge` to join")
        .needs(kept)
        .isFor(Use::oneRun);
    longRuns.value("--time-limit", timeLimit, "SECONDS", "Stop then, as for Ctrl-C")
        .isFor(Use::oneRun);
}

}  // namespace slime
