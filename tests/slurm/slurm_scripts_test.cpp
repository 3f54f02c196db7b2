// What `slurm` writes. tests/slurm/run has a real Slurm run it.
#include <fmt/format.h>

#include <filesystem>

#include "gpu_device.h"
#include "support/catch.h"
#include "support/program.h"

namespace slime::test {
namespace {

bool hasGpuSupport() { return !gpu::backendName().empty(); }

// A build without GPU support writes jobs for the CPU alone.
Exit generate(const ScratchFolder& folder, std::string arguments) {
    if (!hasGpuSupport() && arguments.find("--backend") == std::string::npos)
        arguments +=
            arguments.find(" -- ") == std::string::npos ? " -- --backend cpu" : " --backend cpu";
    return runShell(fmt::format("cd {} && pipeline_bench slurm {}", folder.path(""), arguments));
}

TEST_CASE("the tasks of a hunt end by themselves before Slurm's warning") {
    const ScratchFolder folder;
    REQUIRE(generate(folder,
                     "run --out a --time 30 --command farm -- --hunt --radius 100 --backend cpu")
                .status == 0);
    CHECK_THAT(contentsOf(folder.path("a/search.sh")), says("--time-limit 1560 "));
    CHECK_THAT(generate(folder, "scaling --out b --command farm -- --hunt --radius 100").err,
               says("no scaling run"));
}

TEST_CASE("jobs that could not run get a warning") {
    const ScratchFolder folder;
    const auto notesOn = [&](const std::string& arguments) {
        const Exit outcome = generate(folder, "run --force --out a " + arguments + " --at 0,0");
        CHECK(outcome.status == 0);
        return outcome.err;
    };
    CHECK_THAT(notesOn("--max-gpus 1002 --"), says("MaxArraySize"));
    CHECK_THAT(notesOn("--max-gpus 1001 --"), !says("MaxArraySize"));
    CHECK_THAT(notesOn("--max-gpus 1002 --exclusive --"),
               says(hasGpuSupport() ? "250 tasks" : "1,002 tasks"));
}

TEST_CASE("a build without GPU support refuses to write jobs for a GPU") {
    const ScratchFolder folder;
    const Exit outcome =
        runShell(fmt::format("pipeline_bench slurm run --out {} -- --at 0,0", folder.path("job")));
    CHECK(outcome.status == (hasGpuSupport() ? 0 : 1));
    CHECK((outcome.err.find("no GPU support") == std::string::npos) == hasGpuSupport());
    CHECK(std::filesystem::is_empty(folder.path("")) != hasGpuSupport());
}

TEST_CASE("a job can search for farms, or in known worlds") {
    const ScratchFolder folder;
    folder.write("s.txt", "1\n2\n");
    REQUIRE(
        generate(folder, "run --out a --command farm -- --seeds s.txt --world --top 5").status ==
        0);
    CHECK_THAT(contentsOf(folder.path("a/search.sh")),
               says(" farm --seeds " + folder.path("s.txt") + " --world --top 5 "));
    REQUIRE(generate(folder, "run --out b -- --seed 7 --pattern .. --nearest 3").status == 0);
    CHECK_THAT(contentsOf(folder.path("b/search.sh")),
               says(" solve --nearest 3 --seed 7 --pattern .. "));
}

TEST_CASE("an array asks for a GPU a task if it needs one, and names its back end") {
    const ScratchFolder folder;
    folder.write("p.txt", "1 2\n");
    REQUIRE(generate(folder,
                     "run --out job --max-gpus 5 --gpu-type h100 --time 2:00:00 --sbatch --mem=4G "
                     "-- p.txt --count")
                .status == 0);
    const std::string search = contentsOf(folder.path("job/search.sh"));
    CHECK_THAT(search, says("\n#SBATCH --array=0-4\n") && says("\n#SBATCH --signal=B:USR1@120\n") &&
                           says("\n#SBATCH --mem=4G\n") &&
                           says(" solve " + folder.path("p.txt") + " --count --backend "));
    CHECK(says("\n#SBATCH --gres=gpu:h100:1\n").match(search) == hasGpuSupport());
    CHECK_THAT(search,
               says(fmt::format("--backend {} ", hasGpuSupport() ? gpu::backendName() : "cpu")));
    CHECK_THAT(contentsOf(folder.path("job/merge.sh")),
               !says("gpu") && says(folder.path("job/result.csv")));
    CHECK_THAT(generate(folder, "run --out job -- p.txt").err, says("add --force"));
    CHECK_THAT(generate(folder, "run --out job --force -- --at 3,4").err,
               says("for another query"));
    CHECK_THAT(generate(folder, "run --out job --force -- p.txt --count --output p.txt").err,
               says("--output would replace"));
    folder.write("old", "");
    CHECK_THAT(generate(folder, "run --out job --force -- p.txt --count --output old").err,
               says("old exists"));
    CHECK_THAT(generate(folder, "run --out job --force -- p.txt --count --output no/o").err,
               says("cannot write to"));
    CHECK(contentsOf(folder.path("job/search.sh")) == search);
}

TEST_CASE("every option that was given reaches its job") {
    const ScratchFolder folder;
    folder.write("p", "#####\n#####\n####?\n#####\n");
    REQUIRE(generate(folder,
                     "run --out j -- --full-seeds --pattern-file p --center=-5,7 --radius 3 "
                     "--kernel pruned-4 --backend cpu")
                .status == 0);
    CHECK_THAT(contentsOf(folder.path("j/search.sh")),
               says(" solve --radius 3 --center -5,7 --pattern-file " + folder.path("p") +
                    " --backend cpu --kernel pruned-4 --run-dir "));
    // Before bash 4.4, an empty array is unset.
    CHECK_THAT(contentsOf(folder.path("j/submit.sh")), says("\nset -eo pipefail\n"));
    CHECK_THAT(contentsOf(folder.path("j/merge.sh")), says(" --full-seeds --output "));
}

TEST_CASE("scaling scripts go from 1 to 64 GPUs, four a node") {
    const ScratchFolder folder;
    REQUIRE(generate(folder, "scaling --out .").status == 0);
    for (const int gpus : {1, 2, 4, 8, 16, 32, 64}) {
        CHECK_THAT(
            contentsOf(folder.path(fmt::format("benchmark_{}.sh", gpus))),
            says(fmt::format("#SBATCH --nodes={}\n#SBATCH --ntasks={}\n", (gpus + 3) / 4, gpus)) &&
                says(fmt::format("measure weak strip --region 0,0,{},", 20'000 * gpus - 1)));
    }
}

TEST_CASE("what the user types stays text in the shell") {
    const ScratchFolder folder;
    const std::string name = "it's $(touch hit) `touch hit` ;[1,2] #";
    folder.write(name, "-631809 -1412586\n");
    folder.write("name", name);
    const Exit outcome =
        runShell(fmt::format("cd {} && pipeline_bench slurm run --out \"$(<name) 5%\" --env "
                             "\"A=$(<name)\" -- \"$(<name)\" --backend cpu &&\n"
                             "export SLURM_ARRAY_TASK_ID=0 SLURM_ARRAY_TASK_COUNT=1 && cd *5% && "
                             "./search.sh && ./merge.sh && cat result.csv &&\n"
                             "eval \"$(grep ^export search.sh)\" && echo \"$A\" && grep -c "
                             "'5%%/logs' search.sh && find .. -name hit",
                             folder.path("")));
    CHECK(outcome.out == "seed,x,z\n13698339364783,-631809,-1412586\n" + name + "\n1\n");
}

TEST_CASE("what would break out of a directive, or fail in the queue, is refused") {
    const auto [arguments, complaint] = GENERATE(table<std::string, std::string>({
        {"run --out j --account $'a\\ntouch x' -- --at 0,0", "#SBATCH line"},
        {"run --out j --partition 'a\" --x' -- --at 0,0", "#SBATCH line"},
        {"run --out $'j\\r' -- --at 0,0", "#SBATCH line"},
        {"scaling --out j --sbatch $'--mem=1\\nid'", "#SBATCH line"},
        {"scaling --out j --sbatch hetjob", "one option of sbatch"},
        {"scaling --out j --env 'A;B=1'", "NAME=VALUE"},
        {"scaling --out j --time 1h", "HH:MM:SS"},
        {"scaling --out j --gpu-type a:2", "such as h100"},
        {"scaling --out j --sbatch '--mem=4G --qos=high'", "repeat --sbatch"},
        {"run --out j -- --pattern 3x3 --radius 1000", "matches are expected"},
        {"run --out j -- <(echo 1 2)", "name a plain file"},
        {"run --out j", "say where"},
        {"run --out j -- nothing.txt", "nothing.txt"},
        {"run --out j -- --at 0,0 --limit 1", "--limit"},
    }));
    const ScratchFolder folder;
    const Exit outcome = generate(folder, arguments);
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.err, says(complaint));
    CHECK(std::filesystem::is_empty(folder.path("")));
}

TEST_CASE("a task that is out of time is requeued only if it has got further") {
    const auto [query, started, isRequeued] = GENERATE(table<std::string, std::string, bool>({
        {"--pattern 4x4 --radius 100000", "grep ' unit ' run/*.journal", true},
        {"--pattern 1x1 --radius 100000", "ls logs/*.partial", false},
    }));
    const ScratchFolder folder;
    REQUIRE(generate(folder, "run --out . -- --backend cpu --count " + query).status == 0);
    const Exit outcome = runShell(fmt::format(
        "cd {}; scontrol() {{ echo \"scontrol $*\"; }}; export -f scontrol\n"
        "SLURM_ARRAY_JOB_ID=7 SLURM_ARRAY_TASK_ID=0 SLURM_ARRAY_TASK_COUNT=1 ./search.sh &\n"
        "until {} >&2 || ! kill -0 $!; do sleep 0.02; done; kill -USR1 $!; wait $!",
        folder.path(""), started));
    CHECK(outcome.status == 3);
    CHECK_THAT(outcome.out, says(isRequeued ? "scontrol requeue 7_0" : "not requeueing"));
    CHECK(outcome.out.ends_with("7_0\n") == isRequeued);
}

}  // namespace
}  // namespace slime::test
