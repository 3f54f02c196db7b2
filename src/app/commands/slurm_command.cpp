#include <algorithm>
#include <deque>
#include <filesystem>

#include "api/checks.h"
#include "app/commands/commands.h"
#include "app/options/cluster_options.h"
#include "app/options/farm_options.h"
#include "app/options/output_paths.h"
#include "app/options/solve_options.h"
#include "cpu/cpu_device.h"
#include "gpu_device.h"
#include "io/journal/run_directory.h"
#include "io/text/messages.h"
#include "io/text/shell_words.h"
#include "platform/process.h"
#include "slurm/generators.h"

namespace slime {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 3> kSearchNames = {"solve", "farm", "clusters"};

struct SlurmOptions {
    std::string folder;
    slurm::Site site;
    Typed gpusPerNode;
    Typed maxGpus;
    Typed cpusPerTask;
    bool force = false;
    std::string command = "solve";
    std::vector<std::string> searchArguments;
};

bool namesOption(std::span<const std::string> words, const std::string& name) {
    return std::ranges::any_of(words, [&](const std::string& word) {
        return word == name || word.starts_with(name + '=');
    });
}

// Checks that the format suits the rows, as the merge would find out far too late.
struct FormatCheck final : Console {
    explicit FormatCheck(Format asked) : format(asked) {}
    void columns(const ResultHeading& heading) override { requireFit(format, heading); }

    Format format;
};

// Read as the search will read them, so that a mistake shows now and not after a wait in the queue.
struct SearchArguments {
    explicit SearchArguments(const SlurmOptions& asked) : command(asked.command) {
        if (!runsShellScripts()) fail("slurm is not for Windows: run it on the cluster");
        std::vector<std::string> words = asked.searchArguments;
        if (!words.empty() && std::ranges::count(kSearchNames, words.front()) != 0)
            fail("name the search with --command {}, before the --", words.front());
        if (command == "farm") search = std::make_unique<FarmOptions>();
        if (command == "clusters") search = std::make_unique<ClusterOptions>();
        // Falling back on the CPU would burn an allocation.
        if (!namesOption(words, "--backend"))
            words.insert(words.begin(), {"--backend", gpuBackendName()});
        const Grammar grammar("");
        search->addTo(grammar.root());
        grammar.root().runs({});
        if (grammar.parse(words))
            fail("for the options after --, see `pipeline_bench {} --help`", command);
        options = grammar.root().given();
        for (GivenOption& option : options) {
            if (option.use == Use::oneRun) fail("a job's shards take no {}", option.name);
            if (!option.isPath || !option.value) continue;
            std::error_code unknown;
            if (option.value == "-" || option.value->starts_with("/dev/std") ||
                fs::is_other(*option.value, unknown))
                fail("a job cannot use {}: name a plain file", *option.value);
            option.value = fs::absolute(*option.value).string();
        }
        if (search->common.deviceChoice().backend != "cpu" && gpu::backendName().empty())
            fail(
                "this build has no GPU support, so every job would fail: build it again with "
                "PIPELINE_BENCH_GPUS=all scripts/build, or use the release file. For jobs on the "
                "CPU, "
                "add --backend cpu after the --");
    }

    std::vector<std::string> wordsFor(Use use) const {
        std::vector<std::string> words;
        for (const GivenOption& option : options) {
            if (option.use == use && !option.name.empty()) words.push_back(option.name);
            if (option.use == use && option.value) words.push_back(*option.value);
        }
        return words;
    }

    // The login node may have no GPU, and the CPU gives the same estimate.
    Manifest checkedQuery(const std::string& runDirectory) const {
        SearchRequest request = search->request();
        std::visit([&](auto& asked) { asked.search.run.directory = runDirectory; }, request);
        Context cpu(Devices{cpu::makeDevice(usableCores())});
        FormatCheck check(search->result.parsedFormat());
        return manifestOf(std::move(request), cpu, check);
    }

    std::string command;
    std::unique_ptr<SearchOptions> search = std::make_unique<SolveOptions>();
    std::vector<GivenOption> options;
};

slurm::JobSetup setupOf(const SlurmOptions& asked, const SearchArguments& given) {
    constexpr i64 kMostGpus = 100'000;
    slurm::Site site = asked.site;
    const auto setNumber = [](u32& number, std::string_view name, const Typed& typed) {
        if (typed) number = u32(integerOption(name, *typed, 1, kMostGpus));
    };
    setNumber(site.gpusPerNode, "--gpus-per-node", asked.gpusPerNode);
    setNumber(site.maxGpus, "--max-gpus", asked.maxGpus);
    setNumber(site.cpusPerTask, "--cpus-per-task", asked.cpusPerTask);
    if (asked.folder.empty()) fail("--out needs the name of a folder");
    std::vector<std::string> words = given.wordsFor(Use::search);
    if (given.search->isOpenEnded()) {
        // It must end before Slurm's warning, or it would be requeued for ever.
        constexpr i64 kMargin = 240;
        const auto allowed = i64(slurm::secondsIn(site.time));
        words.insert(
            words.end(),
            {"--time-limit", std::to_string(std::max({allowed - kMargin, allowed / 4, i64{1}}))});
    }
    return {site,
            (fs::absolute(asked.folder) / "logs").lexically_normal().parent_path().string(),
            programPath().string(),
            given.command,
            words,
            given.search->common.backend != "cpu"};
}

// None is replaced unless all may be, and `lastChecks` has passed.
void writeScripts(const fs::path& folder, std::span<const slurm::Script> scripts, bool force,
                  const std::function<void()>& lastChecks) {
    makeDirectory(folder / "logs");
    std::deque<OutputFile> files;
    for (const slurm::Script& script : scripts)
        files.emplace_back((folder / script.name).string(),
                           force ? Replace::anything : Replace::nothing);
    lastChecks();
    for (size_t i = 0; i < scripts.size(); ++i) {
        files[i].output().write(scripts[i].text);
        files[i].commit();
        fs::permissions(folder / scripts[i].name, fs::perms::owner_exec, fs::perm_options::add);
    }
}

ExitStatus slurmRunCommand(const SlurmOptions& asked, const SearchArguments& given) {
    const slurm::JobSetup setup = setupOf(asked, given);
    const std::string runDirectory =
        fs::absolute(given.search->run.directory.value_or(setup.folder + "/run")).string();
    const Manifest manifest = given.checkedQuery(runDirectory);
    const ResultOptions& result = given.search->result;
    const std::string extension = result.format == "seeds" ? "txt" : result.format.value_or("csv");
    const std::string output =
        fs::absolute(result.output.value_or(setup.folder + "/result." + extension)).string();
    checkOutputPath(result, given.options, {&runDirectory, 1});
    std::vector<std::string> mergeWords = given.wordsFor(Use::result);
    if (!result.output) mergeWords.insert(mergeWords.end(), {"--output", output});
    if (!result.output && !result.force) mergeWords.emplace_back("--force");

    writeScripts(setup.folder, slurm::arrayScripts(setup, runDirectory, mergeWords), asked.force,
                 [&] {
                     const bool mayReplace = result.force || (asked.force && !result.output);
                     if (!mayReplace && fs::is_regular_file(output))
                         fail("{} exists: add --force to replace it", output);
                     if (!mayWriteIn(fs::path(output).parent_path())) failOn("write to", output);
                     claimRunDirectory(runDirectory, manifest);
                 });
    constexpr u32 kUsualMaxArraySize = 1001;
    if (slurm::arrayTasks(setup) > kUsualMaxArraySize)
        note(
            "Warning: Slurm refuses an array of over {} tasks, unless MaxArraySize in `scontrol "
            "show config` is higher.",
            withCommas(kUsualMaxArraySize));
    note("To submit {}: {}", counted(slurm::arrayTasks(setup), "task", "tasks"),
         shellWord(setup.folder + "/submit.sh"));
    note("To watch them: pipeline_bench status {}", shellWord(runDirectory));
    note("The result will be " + output);
    return ExitStatus::complete;
}

ExitStatus slurmScalingCommand(const SlurmOptions& asked, const SearchArguments& given) {
    if (given.search->run.directory || !given.wordsFor(Use::result).empty())
        fail(
            "a scaling run keeps no result, so it takes none of --run-dir, --output, --force, "
            "--format and --full-seeds");
    if (given.search->isOpenEnded())
        fail("a hunt takes all the time that it gets, so it has no scaling run");
    if (given.search->saysWhere() || given.command != "solve")
        given.checkedQuery(asked.folder + "/runs");
    else
        requireSlimeCell(given.search->common.drawnPattern());
    const slurm::JobSetup setup = setupOf(asked, given);
    const std::vector<slurm::Script> scripts =
        slurm::scalingScripts(setup, given.search->saysWhere());
    writeScripts(setup.folder, scripts, asked.force, [] {});
    note("To submit {}: for script in {}/benchmark_*.sh; do sbatch \"$script\"; done",
         counted(scripts.size(), "job", "jobs"), shellWord(setup.folder));
    return ExitStatus::complete;
}

void addSiteOptions(const Command& command, SlurmOptions& asked) {
    slurm::Site& site = asked.site;
    command.value("--out", asked.folder, "DIR", "Where the scripts, logs and results go")
        .required();
    command.value("--command", asked.command, "C", "The search (default solve)")
        .oneOf({kSearchNames.begin(), kSearchNames.end()});
    command.flag("--force", asked.force, "Replace scripts that are there");
    command.value("--account", site.account, "NAME", "As for sbatch");
    command.value("--partition", site.partition, "NAME", "As for sbatch");
    command.value("--time", site.time, "HH:MM:SS", "Of one job (default 01:00:00)");
    command.value("--gpu-type", site.gpuType, "NAME", "As the cluster names it, such as h100");
    command.value("--gpus-per-node", asked.gpusPerNode, "N", "(default 4)");
    command.value("--max-gpus", asked.maxGpus, "N", "(default 64)");
    command.value("--cpus-per-task", asked.cpusPerTask, "N", "(default 2)");
    command.flag("--exclusive", site.exclusive, "Take whole nodes, of --gpus-per-node GPUs each");
    command.value("--exclude", site.exclude, "NODES", "As for sbatch");
    command.values("--module", site.modules, "NAME", "Load this module first; repeatable");
    command.values("--env", site.environment, "K=V", "Set this variable first; repeatable");
    command.values("--sbatch", site.options, "OPTION", "A further #SBATCH line; repeatable");
}

}  // namespace

void addSlurmCommand(const Command& program) {
    const auto asked = std::make_shared<SlurmOptions>();
    const Command command = program.addCommand("slurm", "Write job scripts for a cluster");
    command.rest(asked->searchArguments);
    command.examples({"slurm run --out job -- --world --count", "slurm scaling --out scaling"});
    command.runs([]() -> ExitStatus { fail("slurm takes run or scaling (see --help)"); });

    const Command run = command.addCommand(
        "run", "A job array and its merge, for the arguments of the search after --");
    addSiteOptions(run, *asked);
    run.examples({"slurm run --out job --partition gpu --max-gpus 16 -- --world --count"});
    run.runs([asked] { return slurmRunCommand(*asked, SearchArguments(*asked)); });

    const Command scaling = command.addCommand("scaling",
                                               "Benchmarks on 1, 2, 4 and more GPUs; arguments of "
                                               "the search after -- replace their workload");
    addSiteOptions(scaling, *asked);
    scaling.examples({"slurm scaling --out scaling --gpu-type h100 --exclusive"});
    scaling.runs([asked] { return slurmScalingCommand(*asked, SearchArguments(*asked)); });
}

}  // namespace slime
