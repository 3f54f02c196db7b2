#include <fmt/format.h>

#include <algorithm>

#include "io/text/shell_words.h"
#include "slurm/generators.h"

namespace slime::slurm {
namespace {

// The search runs in the background, since bash takes a signal only between commands or in `wait`.
constexpr std::string_view kSearchCommands = R"(
search='' out_of_time=''
trap 'out_of_time=yes; kill -TERM $search 2>/dev/null' USR1
trap 'kill -TERM $search 2>/dev/null' TERM
# A submission from inside srun would pass its own step on.
unset SLURM_STEP_NUM_TASKS
stats={}/search_${{SLURM_ARRAY_JOB_ID}}_$SLURM_ARRAY_TASK_ID.json
rm -f "$stats"

{} {} {} --run-dir {} --shard slurm --stats "$stats" &
search=$!
# A signal ends a wait early.
while kill -0 "$search" 2>/dev/null; do wait "$search"; done
wait "$search"
status=$?

if [[ -n $out_of_time ]] && ((status > 1)); then
    if grep -qs '"new_units":0' "$stats"; then
        echo "Out of time with no unit finished, so not requeueing: submit it with a longer --time."
        exit "$status"
    fi
    echo "Out of time, and saved: requeueing."
    scontrol requeue "${{SLURM_ARRAY_JOB_ID}}_$SLURM_ARRAY_TASK_ID"
fi
exit "$status"
)";

constexpr std::string_view kSubmitCommands = R"(#!/bin/bash
# Submits the search and its merge. Run it again to go on after a failure. Its arguments go to both
# sbatch commands, but --array=0-7 and the like only to the search.
# Up to bash 4.3, -u would take an empty array for an error.
set -eo pipefail

search=$(sbatch --parsable "$@" {})
echo "Submitted the search as job ${{search%%;*}}."
shared=()
for option; do [[ $option == --array=* ]] || shared+=("$option"); done
merge=$(sbatch --parsable "${{shared[@]}}" --dependency="afterany:${{search%%;*}}" {})
echo "Submitted its merge as job ${{merge%%;*}}."
)";

bool takesWholeNodes(const JobSetup& setup) { return setup.site.exclusive && setup.needsGpus; }

std::string limitOnGpus(const JobSetup& setup) {
    if (!takesWholeNodes(setup)) return "";
    return fmt::format(R"sh(
# A task with a node to itself is given all of its GPUs, and uses this many.
gpus={}
for visible in CUDA_VISIBLE_DEVICES ROCR_VISIBLE_DEVICES; do
    [[ -z ${{!visible:-}} ]] || export "$visible=$(cut -d, -f "1-$gpus" <<<"${{!visible}}")"
done
)sh",
                       std::min(setup.site.gpusPerNode, setup.site.maxGpus));
}

Script searchScript(const JobSetup& setup, const std::string& runDirectory) {
    constexpr u64 kLongestWarning = 120;
    JobScript script(setup.site,
                     "One shard of the search. Near its time limit it saves, and is requeued.",
                     "slime-search", setup.folder, "search_%A_%a.log");
    script.directive("--array", fmt::format("0-{}", arrayTasks(setup) - 1));
    script.directive("--ntasks", "1");
    script.askForWorkers(setup.needsGpus ? "--gres" : "", "gpu:");
    script.directive("--requeue");
    script.directive("--open-mode", "append");
    script.directive("--signal",
                     fmt::format("B:USR1@{}", std::clamp<u64>(secondsIn(setup.site.time) / 4, 1,
                                                              kLongestWarning)));
    return {"search.sh",
            script.text(limitOnGpus(setup) +
                        fmt::format(kSearchCommands, shellWord(setup.folder + "/logs"),
                                    shellWord(setup.program), setup.command,
                                    shellWords(setup.searchArguments), shellWord(runDirectory)))};
}

}  // namespace

u32 arrayTasks(const JobSetup& setup) {
    const Site& site = setup.site;
    return takesWholeNodes(setup) ? std::max(1U, site.maxGpus / site.gpusPerNode) : site.maxGpus;
}

std::vector<Script> arrayScripts(const JobSetup& setup, const std::string& runDirectory,
                                 const std::vector<std::string>& mergeArguments) {
    JobScript merge(setup.site, "Joins the shards. If there are gaps, it names them and exits 3.",
                    "slime-merge", setup.folder, "merge_%j.log");
    merge.directive("--ntasks", "1");
    return {
        searchScript(setup, runDirectory),
        {"merge.sh", merge.text(fmt::format("exec {} merge {} {}\n", shellWord(setup.program),
                                            shellWord(runDirectory), shellWords(mergeArguments)))},
        {"submit.sh", fmt::format(kSubmitCommands, shellWord(setup.folder + "/search.sh"),
                                  shellWord(setup.folder + "/merge.sh"))}};
}

}  // namespace slime::slurm
