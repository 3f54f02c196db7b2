#include <fmt/format.h>

#include <filesystem>

#include "app/backends.h"
#include "app/commands.h"
#include "app/where_options.h"
#include "io/json_writer.h"
#include "io/messages.h"
#include "io/output_file.h"
#include "run/driver.h"
#include "run/forecast.h"
#include "run/interruption.h"
#include "search/stopwatch.h"

namespace slime {
namespace {

namespace fs = std::filesystem;

constexpr i64 kMaxListedMatches = 100'000'000;
constexpr double kAnnounceAfterSeconds = 60;

struct SolveOptions {
    WhereOptions where;
    Typed format;
    Typed output;
    Typed stats;
    Typed limit;
    bool force = false;
    bool count = false;
    bool dryRun = false;
};

Format formatOf(const SolveOptions& solve) {
    Format format = Format::csv;
    if (solve.format == "jsonl") format = Format::jsonl;
    if (solve.format == "seeds") format = Format::seeds;
    if (solve.format == "json") format = Format::json;
    if (solve.count && holdsSeeds(format)) {
        throw std::runtime_error("--count lists no seeds, so its --format is csv or jsonl");
    }
    return format;
}

u64 limitOf(const SolveOptions& solve, Format format) {
    if (solve.limit) return u64(integerOption("--limit", *solve.limit, 1, kMaxListedMatches));
    return holdsSeeds(format) ? kMaxHeldSeeds : std::numeric_limits<u64>::max();
}

// The statistics replace their file without asking, so that file must not be one that matters.
void refuseStatsOverOtherFiles(const SolveOptions& solve, const CommonOptions& options) {
    if (!solve.stats || solve.stats == "-") return;
    std::vector<Typed> others(solve.where.files.begin(), solve.where.files.end());
    others.insert(others.end(), {solve.output, options.patternFile});
    if (solve.output) others.emplace_back(*solve.output + ".partial");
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

// One `solve`, from the point at which all of its input has been read.
class Solving {
public:
    Solving(const CommonOptions& options, const SolveOptions& solve, const DrawnPattern& drawn,
            const NamedWhere& named, u64 limit)
        : solve_(solve),
          drawn_(drawn),
          named_(named),
          query_{drawn.pattern, named.where, solve.count ? Goal::counts : Goal::seeds, limit,
                 options.recipe(solve.where.isRegion())},
          backends_(openBackends(options, Appetite::everyGpu)) {
        query_.recipe = chooseKernels();
        for (const auto& backend : backends_) backend->prepare(drawn.pattern, kSlimeArc);
        watch_.lapMs();
        estimate_ = estimateWork(*backends_.front(), drawn.pattern, named.where.size(),
                                 [&](u64 index) { return named.where.at(index); });
    }

    void printForecast() {
        Output::standard().write(fmt::format(
            "positions: {}\nexpected jobs: {}\nexpected matches: {}\nexpected time: {}\n"
            "kernel: {}, after {}\ndevice: {}\n",
            named_.where.size(), roughly(estimate_.jobs), roughly(estimate_.matches),
            duration(forecast()), query_.recipe.search->name, query_.recipe.roots->name,
            deviceName()));
        if (solve_.output || solve_.stats) note("Note: a dry run writes no file.");
        if (listsTooMuch()) note("Note: that is too many to list without --limit or --count.");
    }

    Totals search(ResultWriter& writer, const std::atomic<bool>& stop) {
        if (listsTooMuch()) {
            throw std::runtime_error(
                fmt::format("about {} matches are expected, and at most {} are listed: add --limit "
                            "N or --count",
                            roughly(estimate_.matches), withCommas(kMaxListedMatches)));
        }
        if (mayTakeLong(backends_.front()->info(), query_, estimate_)) {
            if (const double seconds = forecast(); seconds > kAnnounceAfterSeconds) {
                note(
                    fmt::format("This will take about {}. Ctrl-C stops it and keeps what it found.",
                                duration(seconds)));
            }
        }
        const Totals totals = drive(backends_, query_, estimate_, writer, stop);
        searchMs_ = watch_.ms() - totals.outputMs;
        return totals;
    }

    bool isComplete(const Totals& totals) const { return totals.positions == named_.where.size(); }

    std::string statistics(const Totals& totals, double readingMs) const {
        return JsonObject()
            .add("positions", totals.positions)
            .add("jobs", totals.jobs)
            .add("matches", totals.matches)
            .add("complete", isComplete(totals))
            .add("solve_ms", readingMs + searchMs_)
            .add("backend", backends_.front()->info().backend)
            .add("device", deviceName())
            .add("kernel", query_.recipe.search->name)
            .add("root_kernel", query_.recipe.roots->name)
            .add("root_ms", totals.rootMs)
            .add("search_ms", totals.searchMs)
            .add("positions_asked", named_.where.size())
            .line();
    }

    std::string summary(const Totals& totals, std::string_view destination) const {
        const bool complete = isComplete(totals);
        std::string outcome = "complete";
        if (!complete) {
            const Position next = named_.where.at(totals.positions);
            outcome = fmt::format("incomplete: {} at chunk {},{}, and more may exist",
                                  totals.reachedLimit ? "reached the limit" : "interrupted", next.x,
                                  next.z);
        }
        const bool isShort = drawn_.text.size() <= 40;
        return fmt::format(
            "{}{} {} for {} on {}: {}{}, {}.",
            complete ? "Searched " : "Finished " + withCommas(totals.positions) + " of ",
            counted(named_.where.size(), "position", "positions"), named_.name,
            isShort ? drawn_.text : fmt::format("the {}x{} pattern", drawn_.width, drawn_.height),
            deviceName(), counted(totals.matches, "match", "matches"), destination, outcome);
    }

private:
    bool listsTooMuch() const {
        return !solve_.count && !solve_.limit && estimate_.matches > double(kMaxListedMatches);
    }

    double forecast() {
        return forecastSeconds(*backends_.front(), query_, estimate_) / double(backends_.size());
    }

    // Once for the whole query, so that the statistics can name what ran.
    Recipe chooseKernels() const {
        const Where& where = named_.where;
        return dispatch(query_.recipe, {where.size(), u32(drawn_.pattern.slime().size()),
                                        where.hasColumns(), backends_.front()->info().hardware});
    }

    std::string deviceName() const {
        const std::string first = backends_.front()->info().device;
        return backends_.size() == 1 ? first
                                     : fmt::format("{} and {} more", first, backends_.size() - 1);
    }

    const SolveOptions& solve_;
    const DrawnPattern& drawn_;
    const NamedWhere& named_;
    Query query_;
    Backends backends_;
    Estimate estimate_{};
    Stopwatch watch_;
    double searchMs_ = 0;
};

ExitStatus solveCommand(const CommonOptions& options, const SolveOptions& solve) {
    const Format format = formatOf(solve);
    const u64 limit = limitOf(solve, format);
    refuseStatsOverOtherFiles(solve, options);
    const DrawnPattern drawn = options.drawnPattern();
    const Stopwatch reading;
    const NamedWhere named = resolveWhere(solve.where, options, drawn);
    const double readingMs = reading.ms();
    if (solve.dryRun) {
        Solving(options, solve, drawn, named, limit).printForecast();
        return ExitStatus::complete;
    }

    const std::atomic<bool>& stop = catchInterruptions();
    std::optional<OutputFile> file;
    std::optional<OutputFile> stats;
    if (solve.output) file.emplace(*solve.output, solve.force);
    if (solve.stats) stats.emplace(*solve.stats, true);
    Solving solving(options, solve, drawn, named, limit);
    ResultWriter writer(file ? file->output() : Output::standard(), format, solve.count);
    const Totals totals = solving.search(writer, stop);

    const bool complete = solving.isComplete(totals);
    if (file && (complete || (totals.reachedLimit && solve.limit))) file->commit();
    if (file) file->keep();
    if (stats) {
        stats->output().write(solving.statistics(totals, readingMs));
        stats->commit();
    }
    note(solving.summary(totals, file ? " in " + file->currentPath() : ""));
    return complete ? ExitStatus::complete : ExitStatus::incomplete;
}

}  // namespace

void addSolveCommand(const Command& program, CommonOptions& options) {
    const auto solve = std::make_shared<SolveOptions>();
    const Command command =
        program.addCommand("solve", "List every seed that has the pattern there");
    addWhereOptions(command, solve->where);
    const Command results = command.under("Results");
    results.value("--format", solve->format, "F", "(default csv)")
        .oneOf({"csv", "jsonl", "seeds", "json"});
    const Option count =
        results.flag("--count", solve->count, "Only how many, and the smallest, at each position");
    results.value("--limit", solve->limit, "N", "Stop after N matches").excludes(count);
    results.value("--output", solve->output, "F",
                  "Write to F, which is F.partial until it is whole");
    results.flag("--force", solve->force, "Replace an existing F");
    results.value("--stats", solve->stats, "F", "Write counts and the time to F, as JSON");
    results.flag("--dry-run", solve->dryRun, "Only estimate the jobs, matches and time");
    addCommonOptions(command, options);
    command.examples({"solve --at 51069,419124", "solve --pattern 4x4 --radius 200 --count"});
    command.runs([&options, solve] { return solveCommand(options, *solve); });
}

}  // namespace slime
