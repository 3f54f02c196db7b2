#include <fmt/format.h>

#include <cerrno>
#include <charconv>
#include <filesystem>

#include "app/commands/commands.h"
#include "app/options/shard_option.h"
#include "io/journal/journal.h"
#include "io/journal/run_directory.h"
#include "io/text/messages.h"
#include "io/text/shell_words.h"
#include "platform/stop.h"
#include "run/resumable_run.h"

namespace slime {
namespace {

namespace fs = std::filesystem;

// The statistics replace their file without asking, so that file must not be one that matters.
void refuseStatsOverOtherFiles(const SolveOptions& solve, const CommonOptions& options) {
    if (!solve.stats || solve.stats == "-") return;
    std::vector<Typed> others(solve.where.files.begin(), solve.where.files.end());
    others.insert(others.end(), {solve.result.output, options.patternFile});
    if (solve.result.output) others.emplace_back(*solve.result.output + ".partial");
    if (solve.runDirectory) others.emplace_back(*solve.runDirectory + "/manifest.json");
    if (solve.stats->ends_with(kJournalExtension) && solve.runDirectory)
        others.push_back(solve.stats);
    const auto resolved = [](const std::string& path) {
        std::error_code unknown;
        return fs::is_other(path, unknown)
                   ? fs::path()
                   : fs::weakly_canonical(fs::absolute(path, unknown), unknown);
    };
    for (const fs::path& stats : {resolved(*solve.stats), resolved(*solve.stats + ".partial")}) {
        for (const Typed& other : others) {
            if (other && !stats.empty() && resolved(*other) == stats) {
                throw std::runtime_error(fmt::format("--stats would replace {}", *other));
            }
        }
    }
}

double timeLimitOf(const std::string& text) {
    constexpr double kLongest = 1e9;
    double seconds = 0;
    const char* end = std::from_chars(text.data(), text.data() + text.size(), seconds).ptr;
    if (end == text.data() + text.size() && seconds > 0 && seconds <= kLongest) return seconds;
    throw std::runtime_error("--time-limit takes a number of seconds above 0, not " + quote(text));
}

void refuseMistakes(const SolveOptions& solve, const CommonOptions& options) {
    solve.result.formatFor(solve.count);
    solve.result.listingFor(solve.count);
    refuseStatsOverOtherFiles(solve, options);
    if (solve.shard && solve.result.output) {
        throw std::runtime_error("a shard prints no rows: give --output to `pipeline_bench merge`");
    }
}

// It must work outside the job too, where Slurm names no shard.
std::string resumeCommand(std::span<const std::string> arguments, Shard shard) {
    std::vector<std::string> words = {program_invocation_name};
    for (const std::string& word : arguments) {
        const bool namesSlurm =
            word == "--shard=slurm" || (word == "slurm" && words.back() == "--shard");
        words.push_back(namesSlurm ? fmt::format("{}{}/{}", word.substr(0, word.find("slurm")),
                                                 shard.index, shard.count)
                                   : word);
    }
    return shellWords(words);
}

Solved solveAtOnce(Solving& solving, const SolveOptions& solve, Destination& destination,
                   const std::atomic<bool>& stop) {
    solving.announce(1);
    const Totals totals = solving.search(destination.open(), stop);
    return {totals, destination.close(totals.isComplete || (totals.reachedLimit && solve.limit),
                                      totals.matches)};
}

ExitStatus solveCommand(const CommonOptions& options, const SolveOptions& solve,
                        std::span<const std::string> arguments) {
    refuseMistakes(solve, options);
    const std::optional<Shard> shard =
        solve.shard ? std::optional(shardOption(*solve.shard)) : std::nullopt;
    const double timeLimit = solve.timeLimit ? timeLimitOf(*solve.timeLimit) : 0;
    const DrawnPattern drawn = options.drawnPattern();
    const Stopwatch reading;
    const NamedWhere named = resolveWhere(solve.where, options, drawn);
    const double readingMs = reading.ms();
    refuseUnfitKernels(options, solve, drawn.pattern, named.where);
    if (solve.dryRun) {
        Solving(options, solve, drawn, named).printForecast(1.0 / shard.value_or(Shard{}).count);
        return ExitStatus::complete;
    }

    const std::atomic<bool>& stop = catchInterruptions();
    if (solve.timeLimit) setTimeLimit(std::max(0.0, timeLimit - readingMs / 1000));
    // The output may be in it.
    if (solve.runDirectory) makeDirectory(*solve.runDirectory);
    Destination destination(solve.result, solve.count,
                            solve.runDirectory ? Replace::partialFile : Replace::nothing);
    std::optional<OutputFile> stats;
    if (solve.stats) stats.emplace(*solve.stats, Replace::anything);
    Solving solving(options, solve, drawn, named);
    solving.refuseTooManyMatches();
    const auto [totals, found] =
        solve.runDirectory
            ? solveResumably(solving,
                             {*solve.runDirectory,
                              Manifest::of(drawn, solve.count, named.where, solving.plan()), shard},
                             destination, stop)
            : solveAtOnce(solving, solve, destination, stop);

    if (stats) {
        JsonObject figures = solving.statistics(totals, readingMs);
        if (shard) figures.add("shard", shard->index).add("shards", shard->count);
        stats->output().write(figures.line());
        stats->commit();
    }
    note(solving.summary(totals, found));
    if (!totals.isComplete && solve.runDirectory) {
        note("To resume: " + resumeCommand(arguments, shard.value_or(Shard{})));
    }
    return totals.isComplete ? ExitStatus::complete : ExitStatus::incomplete;
}

}  // namespace

void addSolveCommand(const Command& program, CommonOptions& options) {
    const auto solve = std::make_shared<SolveOptions>();
    const Command command =
        program.addCommand("solve", "List every seed that has the pattern there");
    addSolveOptions(command, options, *solve);
    command.examples({"solve --at 51069,419124", "solve --pattern 4x4 --radius 200 --count",
                      "solve --world --count --run-dir census"});
    command.runs(
        [&options, solve, command] { return solveCommand(options, *solve, command.wholeLine()); });
}

}  // namespace slime
