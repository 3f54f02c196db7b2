#include "app/command_line.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <filesystem>
#include <sstream>

#include "app/commands.h"
#include "io/messages.h"
#include "io/output.h"

namespace slime {
namespace {

CLI::Option* addTyped(CLI::App& app, const std::string& name, Typed& value, const std::string& form,
                      const std::string& help) {
    const auto store = [&value](const std::string& text) { value = text; };
    return app.add_option_function<std::string>(name, store, help)->type_name(form);
}

void addInputOptions(CLI::App& app, CommonOptions& options) {
    CLI::Option* pattern =
        addTyped(app, "--pattern", options.pattern, "P",
                 "WxH, or rows split by /: # slime, . not slime, ? either (default 5x5)");
    addTyped(app, "--pattern-file", options.patternFile, "F", "The same, one row a line")
        ->excludes(pattern);
    app.add_flag("--blocks", options.blocks, "Coordinates are blocks, not chunks");
    addTyped(app, "--columns", options.columns, "X,Z", "The columns of x and z, counted from 1");
}

void addDeviceOptions(CLI::App& app, CommonOptions& options) {
    app.add_option("--backend", options.backend, "auto takes a GPU if there is one (default)")
        ->type_name("B")
        ->check(CLI::IsMember({"auto", "cpu", "cuda", "hip"}));
    addTyped(app, "--threads", options.threads, "N", "CPU threads (default: all)");
    app.add_flag("--no-avx512", options.noAvx512, "Keep the CPU to AVX2");
    addTyped(app, "--devices", options.devices, "0,1|all", "Which GPUs to use");
}

void addKernelOptions(CLI::App& app, CommonOptions& options) {
    app.add_option("--kernel", options.kernels,
                   "Force a kernel that `kernels` lists; one for each stage")
        ->type_name("NAME")
        ->allow_extra_args(false);
    app.add_flag("--no-graph", options.noGraph, "Launch directly, and replay no graph");
}

void addCommonOptions(CLI::App& app, CommonOptions& options) {
    addInputOptions(app, options);
    addDeviceOptions(app, options);
    addKernelOptions(app, options);
}

CLI::App& addKernelsCommand(CLI::App& app, CommonOptions& options, KernelsOptions& kernels) {
    CLI::App& command = *app.add_subcommand("kernels", "List the kernels, or time them all");
    command.add_flag("--json", kernels.json, "JSON Lines in place of a table");
    CLI::Option* bench =
        command.add_flag("--bench", kernels.bench, "Time and verify each on three problems");
    addTyped(command, "--problem", kernels.problem, "P", "Only this one of them")
        ->check(CLI::IsMember({"small", "medium", "large"}))
        ->needs(bench);
    addDeviceOptions(command, options);
    addKernelOptions(command, options);
    command.footer("Example: pipeline_bench kernels --bench");
    return command;
}

CLI::App& addGraphCommand(CLI::App& app, CommonOptions& options, GraphOptions& graph) {
    CLI::App& command =
        *app.add_subcommand("graph", "Measure launch cost, replayed against direct");
    addTyped(command, "--kernels", graph.kernels, "N", "Launches in one iteration (default 2000)");
    addTyped(command, "--iterations", graph.iterations, "N", "(default 200)");
    addTyped(command, "--sync-interval", graph.syncInterval, "N",
             "Wait for the GPU every N iterations (default 0: only at the end)");
    addTyped(command, "--array-size", graph.arraySize, "N",
             "Values that each launch changes (default 256)");
    addTyped(command, "--progress-interval", graph.progressInterval, "N",
             "Report every N iterations (default 50; 0: never)");
    addDeviceOptions(command, options);
    command.footer("Example: pipeline_bench graph --kernels 100 --sync-interval 1");
    return command;
}

void addWhereOptions(CLI::App& app, WhereOptions& where) {
    const std::string group = "Where (FILE, or one of these)";
    app.add_option("FILE", where.files, "Position files; - is standard input")->type_name("");
    addTyped(app, "--at", where.at, "X,Z", "One position: the pattern's north-west chunk")
        ->group(group);
    addTyped(app, "--region", where.region, "X0,Z0,X1,Z1", "A rectangle, corners included")
        ->group(group);
    CLI::Option* radius =
        addTyped(app, "--radius", where.radius, "R", "Within R of the center")->group(group);
    addTyped(app, "--center", where.center, "X,Z", "(default 0,0)")->needs(radius)->group(group);
    addTyped(app, "--shape", where.shape, "S", "(default square)")
        ->check(CLI::IsMember({"square", "circle", "diamond"}))
        ->needs(radius)
        ->group(group);
    app.add_flag("--world", where.world, "Everywhere inside the world border")->group(group);
}

void addResultOptions(CLI::App& app, SolveOptions& solve) {
    const std::string group = "Results";
    addTyped(app, "--format", solve.format, "F", "(default csv)")
        ->check(CLI::IsMember({"csv", "jsonl", "seeds", "json"}))
        ->group(group);
    CLI::Option* count =
        app.add_flag("--count", solve.count, "Only how many, and the smallest, at each position")
            ->group(group);
    addTyped(app, "--limit", solve.limit, "N", "Stop after N matches")
        ->excludes(count)
        ->group(group);
    addTyped(app, "--output", solve.output, "F", "Write to F, which is F.partial until it is whole")
        ->group(group);
    app.add_flag("--force", solve.force, "Replace an existing F")->group(group);
    addTyped(app, "--stats", solve.stats, "F", "Write counts and the time to F, as JSON")
        ->group(group);
    app.add_flag("--dry-run", solve.dryRun, "Only estimate the jobs, matches and time")
        ->group(group);
}

// The first argument is the benchmark's file unless it is a command, so a typo could be either.
void refuseUnknownCommand(const CLI::App& app, const std::string& word) {
    std::error_code ignored;
    if (word.find_first_of("./-") != std::string::npos || std::filesystem::exists(word, ignored)) {
        return;
    }
    std::string commands;
    for (const CLI::App* command : app.get_subcommands({})) {
        commands += (commands.empty() ? "" : ", ") + command->get_name();
    }
    throw std::runtime_error(
        fmt::format("{} is neither a command ({}) nor a file", quote(word), commands));
}

}  // namespace

ExitStatus runCommandLine(int argc, const char* const* argv) {
    CommonOptions options;
    Typed file;
    Typed repeats;

    CLI::App app(
        "Finds every Minecraft world seed that has a pattern of slime chunks at a position.\n"
        "Without a command, it times four pipeline modes on FILE and proves that they agree.",
        "pipeline_bench");
    app.set_version_flag("--version", "pipeline_bench " PIPELINE_BENCH_VERSION);
    app.require_subcommand(0, 1);
    addTyped(app, "FILE", file, "", "Positions: x z pairs, in chunks");
    addTyped(app, "REPEATS", repeats, "", "Timed rounds (default 5)");
    addCommonOptions(app, options);

    SolveOptions solveOptions;
    CLI::App& solve = *app.add_subcommand("solve", "List every seed that has the pattern there");
    addWhereOptions(solve, solveOptions.where);
    addResultOptions(solve, solveOptions);
    addCommonOptions(solve, options);
    solve.footer(
        "Examples: pipeline_bench solve --at 51069,419124\n"
        "          pipeline_bench solve --pattern 4x4 --radius 200 --count");

    Typed validateFile;
    CLI::App& validate =
        *app.add_subcommand("validate", "Check every back end against the independent reference");
    addTyped(validate, "FILE", validateFile, "", "Positions (default: built-in and planted cases)");
    addCommonOptions(validate, options);
    validate.footer("Example: pipeline_bench validate data/positions.txt");

    KernelsOptions kernelsOptions;
    const CLI::App& kernels = addKernelsCommand(app, options, kernelsOptions);
    GraphOptions graphOptions;
    const CLI::App& graph = addGraphCommand(app, options, graphOptions);

    std::vector<std::string> compared;
    CLI::App& compare = *app.add_subcommand("compare", "Set two benchmark outputs side by side");
    compare.add_option("FILE", compared, "One or two outputs")
        ->type_name("")
        ->required()
        ->expected(1, 2);
    compare.footer("Example: pipeline_bench compare before.jsonl after.jsonl");

    app.footer("Example: pipeline_bench data/positions.txt 5");
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& helpOrVersion) {
        std::ostringstream text;
        app.exit(helpOrVersion, text);
        Output::standard().write(text.str());
        return ExitStatus::complete;
    } catch (const CLI::ParseError& error) {
        if (argc > 1 && app.get_subcommands().empty()) refuseUnknownCommand(app, argv[1]);
        throw std::runtime_error(fmt::format("{} (see --help)", error.what()));
    }

    if (file && !app.get_subcommands().empty()) {
        throw std::runtime_error(fmt::format("the command must come before {}", quote(*file)));
    }
    if (solve) return solveCommand(options, solveOptions);
    if (kernels) return kernelsCommand(options, kernelsOptions);
    if (graph) return graphCommand(options, graphOptions);
    if (compare) return compareCommand(compared);
    if (validate) return validateCommand(options, validateFile);
    if (!file) throw std::runtime_error("give a FILE of positions, or a command (see --help)");
    refuseUnknownCommand(app, *file);
    return benchmarkCommand(options, *file, repeats);
}

}  // namespace slime
