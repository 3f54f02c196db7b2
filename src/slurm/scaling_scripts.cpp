#include <fmt/format.h>

#include "io/text/shell_words.h"
#include "slurm/generators.h"

namespace slime::slurm {
namespace {

constexpr std::string_view kMeasureFunction = R"(
results={results}
echo kind,workload,gpus,seconds,status >"$results"
failures=0

# measure KIND WORKLOAD WHERE...: a run counts only if its merge is whole.
measure() {{
    local run={runs}/$SLURM_JOB_ID-$1-$2 start status milliseconds
    rm -rf "$run"
    start=$(date +%s%3N)
    srun --ntasks={tasks} --cpus-per-task={cpus} --kill-on-bad-exit=0 --wait=0 \
        {program} {command} "${{@:3}}" {arguments} --run-dir "$run" --shard slurm
    status=$?
    milliseconds=$(($(date +%s%3N) - start))
    ((status != 0)) || {program} merge "$run" >/dev/null || status=$?
    printf '%s,%s,{tasks},%d.%03d,%d\n' "$1" "$2" $((milliseconds / 1000)) $((milliseconds % 1000)) \
        "$status" >>"$results"
    ((status == 0)) || failures=$((failures + 1))
    rm -rf "$run"
}}

)";

// The largest takes one H100 about three minutes, and the weak one takes each GPU twenty seconds.
std::string usualWorkloads(u32 tasks) {
    std::string lines;
    for (const u32 radius : {20'000, 50'000, 100'000})
        lines += fmt::format("measure strong radius-{0} --radius {0}\n", radius);
    return lines +
           fmt::format("measure weak strip --region 0,0,{},199999\n", u64{20'000} * tasks - 1);
}

Script scalingScript(const JobSetup& setup, u32 tasks, bool namesWorkload) {
    const Site& site = setup.site;
    JobScript script(
        site,
        fmt::format("Times the search on {} of the cluster's GPUs, and goes on after a failed run.",
                    tasks),
        fmt::format("slime-scaling-{}", tasks), setup.folder,
        fmt::format("benchmark_{}_%j.log", tasks));
    script.directive("--nodes", std::to_string(divideRoundingUp(tasks, site.gpusPerNode)));
    script.directive("--ntasks", std::to_string(tasks));
    script.directive("--ntasks-per-node", std::to_string(std::min(tasks, site.gpusPerNode)));
    script.askForWorkers(setup.needsGpus ? "--gpus-per-task" : "", "");
    const std::string measure = fmt::format(
        kMeasureFunction,
        fmt::arg("results", shellWord(fmt::format("{}/results_{}.csv", setup.folder, tasks))),
        fmt::arg("runs", shellWord(setup.folder + "/runs")), fmt::arg("tasks", tasks),
        fmt::arg("cpus", site.cpusPerTask), fmt::arg("program", shellWord(setup.program)),
        fmt::arg("command", setup.command),
        fmt::arg("arguments", shellWords(setup.searchArguments)));
    return {
        fmt::format("benchmark_{}.sh", tasks),
        script.text(measure + (namesWorkload ? "measure strong given\n" : usualWorkloads(tasks)) +
                    "((failures == 0))\n")};
}

}  // namespace

std::vector<Script> scalingScripts(const JobSetup& setup, bool namesWorkload) {
    std::vector<Script> scripts;
    for (u32 tasks = 1; tasks < setup.site.maxGpus; tasks *= 2)
        scripts.push_back(scalingScript(setup, tasks, namesWorkload));
    scripts.push_back(scalingScript(setup, setup.site.maxGpus, namesWorkload));
    return scripts;
}

}  // namespace slime::slurm
