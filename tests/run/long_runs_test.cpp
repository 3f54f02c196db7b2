// However a run is stopped, damaged or shared out, it must end with the bytes of one that was not.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <random>

#include "io/journal/checksum.h"
#include "io/journal/run_directory.h"
#include "support/catch.h"
#include "support/devices.h"
#include "support/program.h"

namespace slime::test {
namespace {

// About a second of work.
std::string longQuery() {
    return backendName() == "cpu" ? "--pattern 4x4 --region 40,250,99,449"
                                  : "--pattern 4x4 --radius 1500 --count";
}

const std::string kShortQuery = "--pattern 4x4 --region 60,300,67,499";
const std::string kFixture = "tests/fixtures/run-format-";

std::string solveLine(const std::string& arguments) {
    return fmt::format("pipeline_bench solve --backend {} {}", backendName(), arguments);
}

std::string workersOption(u32 count) {
    return backendName() == "cpu" ? fmt::format(" --threads {}", count)
                                  : " --devices " + std::string("0,0,0").substr(0, 2 * count - 1);
}

// Up to solve_ms.
std::string countsIn(const std::string& statsPath) {
    const std::string stats = contentsOf(statsPath);
    return stats.substr(0, stats.find("\"solve_ms"));
}

struct RunFolder : ScratchFolder {
    const std::string run = path("run");
    const std::string option = " --run-dir " + run;

    StoredRun stored() const { return StoredRun({&run, 1}); }
    std::string onlyJournal() const {
        REQUIRE(stored().journals().size() == 1);
        return stored().journals().front();
    }
};

// Each killed run has a shard of its own, so work is left however late the signal comes.
TEST_CASE("a run that is killed again and again ends as one that was not") {
    const RunFolder folder;
    const std::string expected =
        outputOf(solveLine(longQuery() + " --stats " + folder.path("whole")));
    REQUIRE(linesOf(expected).size() > 100);
    const std::string command = solveLine(longQuery() + folder.option);
    u32 done = 0;
    for (u32 round = 0; round < 4; ++round) {
        runShell(fmt::format(
            "units() {{ cat {0}/*.journal 2>/dev/null | grep -c ' unit '; }}; before=$(units)\n"
            "{1} --shard {2}/5 &\n"
            "while kill -0 $! && (($(units) == before)); do sleep 0.002; done\n"
            "kill -KILL $!; wait",
            folder.run, command + workersOption(1 + round % 3), round));
        CHECK(folder.stored().unitsDone() > done);
        done = folder.stored().unitsDone();
    }
    CHECK(done < folder.stored().manifest().units());
    CHECK((outputOf(command + " --stats " + folder.path("stats")) == expected));
    CHECK(countsIn(folder.path("stats")) == countsIn(folder.path("whole")));
}

TEST_CASE("a signal and a time limit exit 3, with a command that resumes") {
    const RunFolder folder;
    const std::string command =
        solveLine("--pattern '####/####/####/###?' --count --radius 100000" + folder.option);
    const auto [how, cause] = GENERATE(table<std::string, std::string>({
        {" --time-limit 0.3", "reached the time limit"},
        {" & until ls {}/*.journal >&2; do sleep 0.02; done; kill -TERM $!; wait $!",
         "interrupted"},
    }));
    const Exit outcome = runShell(command + fmt::format(fmt::runtime(how), folder.run));
    CHECK(outcome.status == 3);
    CHECK(outcome.out.empty());
    CHECK_THAT(outcome.err, says("incomplete: " + cause) && says("To resume: " + command));
}

TEST_CASE("a cut journal is redone quietly, and a damaged one with a note") {
    const RunFolder folder;
    const std::string command =
        solveLine(kShortQuery + GENERATE(as<std::string>(), "", " --count") + folder.option);
    const std::string expected = outputOf(command);
    const std::string path = folder.onlyJournal();
    const std::string journal = contentsOf(path);
    REQUIRE(linesOf(expected).size() > 1);
    std::mt19937 random(u32(journal.size()));
    for (int trial = 0; trial < 4; ++trial) {
        const bool cuts = trial % 2 == 0;
        std::string harmed = journal;
        const size_t place = random() % (journal.size() - 1);
        cuts ? harmed.resize(place) : void(harmed[place] ^= 0x10);
        const StoredRun before = folder.stored();
        for (const auto& other : before.journals()) std::filesystem::remove(other);
        std::ofstream(path, std::ios::binary) << harmed;
        CAPTURE(trial, place);
        CHECK(runShell("pipeline_bench merge " + folder.run).status == 3);
        const Exit resumed = runShell(command);
        CHECK((resumed.status == 0 && resumed.out == expected));
        CHECK((resumed.err.find("damaged record") == std::string::npos) == cuts);
        CHECK(contentsOf(path) == harmed);
    }
}

TEST_CASE("a directory may hold its own output, and be copied with other line ends", "[host]") {
    const RunFolder folder;
    REQUIRE(runShell(solveLine(kShortQuery + folder.option + " --output " + folder.run + "/out"))
                .status == 0);
    const Exit merged =
        runShell(fmt::format("sed -i 's/$/\\r/' {0}/*.j*; pipeline_bench merge {0}", folder.run));
    CHECK((merged.status == 0 && merged.out == contentsOf(folder.run + "/out")));
}

TEST_CASE("a row that is lost whole takes its unit with it", "[host]") {
    const RunFolder folder;
    const std::string expected = outputOf(solveLine(kShortQuery + folder.option));
    runShell("sed -i '0,/ seeds /{/ seeds /d}' " + folder.onlyJournal());
    CHECK(folder.stored().unitsDone() == folder.stored().manifest().units() - 1);
    CHECK(outputOf(solveLine(kShortQuery + folder.option)) == expected);
}

TEST_CASE("shards in one directory or in several merge to the whole") {
    const RunFolder folder;
    const std::string expected = outputOf(solveLine(kShortQuery + " --format jsonl"));
    const std::string other = folder.path("other");
    const Exit two = runShell(solveLine(kShortQuery + folder.option + " --shard 0/3 & ") +
                              "env SLURM_ARRAY_TASK_{ID=8,COUNT=3,MIN=4,STEP=2} " +
                              solveLine(kShortQuery + folder.option + " --shard slurm && wait $!"));
    CHECK((two.status == 0 && two.out.empty()));
    const Exit gappy =
        runShell("pipeline_bench merge " + folder.run + " --output " + folder.path("out"));
    CHECK(gappy.status == 3);
    CHECK_THAT(gappy.err, says("Missing ") && says("(positions ") && says("out.partial"));
    CHECK_THAT(outputOf("pipeline_bench status --json " + folder.run),
               says(R"("complete":false)") && says(R"("workers":2)"));

    CHECK(runShell("SLURM_PROCID=1 SLURM_STEP_NUM_TASKS=3 " +
                   solveLine(kShortQuery + " --shard slurm --run-dir " + other))
              .status == 0);
    const Exit merged =
        runShell(fmt::format("pipeline_bench merge {0} {1} {0} --format jsonl --output {2}",
                             folder.run, other, folder.path("out")));
    CHECK(merged.status == 0);
    CHECK((contentsOf(folder.path("out")) == expected));
}

TEST_CASE("two workers that disagree fail the merge", "[host]") {
    const RunFolder folder;
    runShell(solveLine(kShortQuery + folder.option));
    const std::string lie = "unit 0 512 1 0 1 0";
    folder.write(
        "run/liar.journal",
        fmt::format("{:016x} {}\n", checksumOf(lie, folder.stored().manifest().key()), lie));
    const Exit outcome = runShell("pipeline_bench merge " + folder.run);
    CHECK((outcome.status == 1 && outcome.out.empty()));
    CHECK_THAT(outcome.err, says("disagree on unit 0"));
}

TEST_CASE("a directory that is for something else is refused, untouched", "[host]") {
    const RunFolder folder;
    const std::string file = folder.write("p", "51069 419124\n0 0\n");
    REQUIRE(runShell(solveLine(file + folder.option)).status == 0);
    const auto [change, arguments, complaint] =
        GENERATE_REF(table<std::string, std::string, std::string>({
            {"", " --count", "another query"},
            {"", " --pattern 5x4", "another query"},
            {"echo 1 1 >>../p", "", "another query"},
            {"sed -i s/format.:4/format\\\":99/ manifest.json", "", "format 99"},
            {"sed -i s/5x5/5x4/g manifest.json", " --pattern 5x4", "is damaged"},
            {"rm manifest.json", " --count", "journals are for another query"},
        }));
    const std::string listing = "cd " + folder.run + " && cksum *";
    const std::string before = outputOf("cd " + folder.run + "\n" + change + "\n" + listing);
    const std::string partial = folder.write("out.partial", "precious");
    const Exit outcome =
        runShell(solveLine(file + folder.option + arguments + " --output " + folder.path("out")));
    CHECK(contentsOf(partial) == "precious");
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.err, says(complaint));
    CHECK(outputOf(listing) == before);
}

TEST_CASE("a full disk is exit 1, and keeps the units before it", "[host]") {
    const RunFolder folder;
    const std::string command = solveLine("--pattern 4x4 --region 56,300,67,499" + folder.option);
    const Exit full = runShell("ulimit -f 1; " + command);
    CHECK(full.status == 1);
    CHECK_THAT(full.err, says("cannot write to " + folder.run));
    CHECK(folder.stored().unitsDone() > 0);
    CHECK(outputOf(command) == outputOf(solveLine("--pattern 4x4 --region 56,300,67,499")));
}

TEST_CASE("a mistake about a long run names its cause", "[host]") {
    const auto [arguments, complaint] = GENERATE(table<std::string, std::string>({
        {"solve --at 0,0 --shard 0/2", "requires --run-dir"},
        {"solve --at 0,0 --run-dir d --shard 2/2", "from 0 to 1"},
        {"solve --at 0,0 --run-dir d --shard slurm", "in a job array, or under srun"},
        {"solve --at 0,0 --run-dir d --shard 0/2 --output o", "a shard prints no rows"},
        {"solve --at 0,0 --run-dir d --limit 3", "excludes"},
        {"solve --at 0,0 --time-limit 1h", "number of seconds"},
        {"solve --radius 9 --kernel row-join", "at least 1,048,576 tall"},
        {"solve --at 0,0 --run-dir d --stats d/a.journal", "would replace"},
        {"merge d", "no run directory"},
        {"status .", "no run directory"},
    }));
    const ScratchFolder folder;
    const Exit outcome =
        runShell("unset ${!SLURM_*}; cd " + folder.path("") + "; pipeline_bench " + arguments);
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.err, says(complaint));
    CHECK(std::filesystem::is_empty(folder.path("")));
}

// These directories were written when their format was new, and are never to be made again.
TEST_CASE("run directories of every format open, and resume") {
    const auto [name, query] = GENERATE_REF(table<std::string, std::string>({
        {"1/region", "solve --pattern 4x4 --radius 30 --center 64,333 --shape circle"},
        {"1/list", "solve --count " + kFixture + "1/positions.txt"},
        {"1/census", "solve --region -631809,-1500000,-631808,-451425"},
        {"1/in-order", "solve --pattern 6x4 --count --region -1682348,-500000,-1682348,548575"},
        {"2/forms", "solve --pattern '####/####/####/###?' --rotate --count --region 62,0,65,99"},
        {"2/nearest", "solve --pattern 4x4 --center 60,40 --nearest 2 --count"},
        {"2/world", "solve --seed=-3 --pattern 2x4 --rotate --region=-70000,0,70000,9000"},
        {"2/farm", "farm --seed 5 --region=-3000,0,3000,9000 --top 3"},
        {"2/best-seeds", "farm --at 51071,419126 --by chunks --mask 5x5 --at-least 25"},
        {"2/site-by-site",
         "farm --region 51071,419126,51072,419126 --by chunks --mask 5x5 --at-least 25"},
        {"2/hunt", "farm --hunt --at 229,436 --by chunks --top 2"},
        {"2/outward", "solve --seeds " + kFixture + "2/seeds.txt --pattern 2x4 --nearest 1"},
        // Each of these commands would now mean something else.
        {"2/blocks",
         "farm --seed=-4172144997902289642 --blocks --center=-1830,2410 --radius 350 --top 1"},
        {"2/mask", "farm --seed 5 --radius 40 --mask 3x3 --top 2"},
        {"2/sites", "farm --seed 5 " + kFixture + "2/sites.txt"},
        {"2/no-area", "solve --seeds " + kFixture + "2/sites.txt --columns 1 --pattern 2x2"},
        {"2/notes", "farm --seed 5 " + kFixture + "2/notes.txt"},
        {"2/hashed", "solve --seed 'Seed: [1234]' --pattern .X./X.X --nearest 1"},
        {"3/blocks",
         "farm --seed=-4172144997902289642 --blocks --center=-1830,2410 --radius 350 --shape "
         "circle --top 2 --height 3"},
        {"3/crowded", "farm --seed 5 --radius 200 --apart 150"},
        {"3/layouts", "farm --region 0,0,1,0 --mask 2x2 --top 3"},
        {"3/matches", "solve --seed 5 --pattern 2x2 --radius 900 --blocks --slime-seed 7"},
        {"4/biomes",
         "farm --seed=-205665648088518105 --minecraft 1.21.4 --floors=-63,-60 --range 100,90 "
         "--spawn-range 6 --top 3"},
        {"4/area", "farm --region 51070,419126,51071,419126 --mask 5x5 --at-least 25 --top 1"},
    }));
    const RunFolder folder;
    runShell(fmt::format("cp -r {}{} {}", kFixture, name, folder.run));
    const u32 doneBefore = folder.stored().unitsDone();
    CHECK(doneBefore > 0);
    CHECK(folder.stored().damageNotes().empty());
    const Exit resumed = runProgram(query + folder.option);
    CHECK(resumed.status == (name == "2/hunt" ? 3 : 0));
    CHECK_THAT(resumed.err, says(fmt::format("Resuming: {} of", doneBefore)));
    // A later release may add columns.
    const std::vector<std::string> stored =
        linesOf(contentsOf(fmt::format("{}{}.csv", kFixture, name)));
    CHECK(std::ranges::equal(linesOf(resumed.out), stored, [](const auto& row, const auto& old) {
        return row == old || row.starts_with(old + ',');
    }));
    CHECK((runShell("pipeline_bench merge " + folder.run).out == resumed.out));
}

TEST_CASE("a run of format 1 merges with a new one, and outlives its manifest", "[host]") {
    const RunFolder folder;
    const std::string query = "--pattern 4x4 --radius 30 --center 64,333 --shape circle";
    const std::string expected = contentsOf(kFixture + "1/region.csv");
    const std::string fresh = folder.path("fresh");
    runShell(fmt::format("cp -r {}1/region {}", kFixture, folder.run));
    REQUIRE(outputOf(solveLine(query + " --run-dir " + fresh)) == expected);
    CHECK_THAT(contentsOf(fresh + "/manifest.json"), says(R"({"format":4,)"));
    CHECK(outputOf(fmt::format("pipeline_bench merge {} {}", folder.run, fresh)) == expected);

    const u32 done = folder.stored().unitsDone();
    std::filesystem::remove(folder.run + "/manifest.json");
    const Exit resumed = runShell(solveLine(query + folder.option));
    CHECK(resumed.out == expected);
    CHECK_THAT(resumed.err, says(fmt::format("Resuming: {} of", done)) && !says("damaged"));
}

}  // namespace
}  // namespace slime::test
