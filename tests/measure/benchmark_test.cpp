// The benchmark and `validate` as commands: their JSON, their errors, and that they can fail.
#include "measure/benchmark.h"

#include <fmt/format.h>

#include <regex>

#include "measure/sampling.h"
#include "measure/validation.h"
#include "support/catch.h"
#include "support/devices.h"
#include "support/program.h"

namespace slime::test {
namespace {

enum class Fault : u8 { none, losesSeed, losesRoot, losesSeedLate, inventsSeedInEveryMode };

Devices faultyDevice(Fault fault) {
    return alteredDevice(
        {[fault, runs = 0](const BatchOptions& options, BatchResult& result) mutable {
            const bool inModeThree = options.pipeline.compacts();
            if (result.hits.empty()) return;
            if (fault == Fault::losesRoot && inModeThree) result.jobList.pop_back();
            if (fault == Fault::losesSeed && inModeThree) result.hits.pop_back();
            if (fault == Fault::losesSeedLate && ++runs == 12) result.hits.pop_back();
            if (fault == Fault::inventsSeedInEveryMode) ++result.hits.back().seed;
        }});
}

// Whether all agreed, and the last line written.
template <class Command>
std::pair<bool, std::string> capture(Command command) {
    CapturedOutput captured;
    Observer nobody;
    const bool agreed = command(captured.output(), nobody);
    return {agreed, linesOf(captured.text()).back()};
}

TEST_CASE("a faulty back end gives false") {
    const auto [fault, roots, matches] = GENERATE(table<Fault, bool, bool>({
        {Fault::none, true, true},
        {Fault::losesSeed, true, false},
        {Fault::losesSeedLate, true, false},
        {Fault::losesRoot, false, true},
        {Fault::inventsSeedInEveryMode, true, false},
    }));
    const std::string verdict = fmt::format(
        R"({{"type":"validation","complete_roots_equal":{},"complete_matches_equal":{},)", roots,
        matches);
    const bool allAgree = roots && matches;
    const DrawnPattern drawn = parsePattern("5x5");
    const std::vector<Position> positions = {{1191749, -145654}};

    const auto [agreed, line] = capture([&](Output& out, Observer& observer) {
        return runBenchmark(*faultyDevice(fault).front(), {drawn, {positions}, 2}, out, observer)
            .modesAgree;
    });
    CHECK(agreed == allAgree);
    CHECK_THAT(line, says(verdict));

    const std::vector<ValidationCase> cases(3, {"5x5", drawn.pattern, positions});
    const auto [isValid, report] = capture([&](Output& out, Observer& observer) {
        return runValidation(faultyDevice(fault), cases, {}, 1, out, observer);
    });
    CHECK(isValid == allAgree);
    CHECK_THAT(report, says(verdict));
}

TEST_CASE("the JSON lines keep their keys, order and rotation") {
    const ScratchFolder folder;
    const Exit outcome = runProgram(
        folder.write("p", "-631809 -1412586\n0 0\n-566273 -1412586\n-631809 -1412586\n") + " 2");
    REQUIRE(outcome.status == 0);
    const std::vector<std::string> lines =
        linesOf(std::regex_replace(outcome.out, std::regex(R"(_ms":[0-9.e+-]+)"), R"(_ms":T)"));
    REQUIRE(lines.size() == 10);
    CHECK(lines[0].starts_with(
        fmt::format(R"({{"type":"setup","host_ms":T,"backend":"{}","device":")", backendName())));
    CHECK_THAT(lines[0], says(R"("pattern":"5x5","version":")"));
    const std::array modes = {0, 1, 2, 3, 1, 2, 3, 0};
    for (size_t i = 0; i < modes.size(); ++i) {
        CHECK_THAT(lines[i + 1],
                   says(fmt::format(R"({{"type":"pipeline","mode":{},"round":{},"positions":4,)"
                                    R"("classes":{},"active_positions":{},"jobs":9,"matches":2,)"
                                    R"("host_ms":T,"build_ms":T,"root_ms":T,"expand_ms":T,)"
                                    R"("search_ms":T,)",
                                    modes[i], i / 4, modes[i] < 2 ? 4 : 2, modes[i] == 3 ? 3 : 4)));
    }
    CHECK(lines[9] ==
          R"({"type":"validation","complete_roots_equal":true,)"
          R"("complete_matches_equal":true,"matches":[[13698339364783,-631809,-1412586],)"
          R"([13698339364783,-631809,-1412586]]})");
}

TEST_CASE("without REPEATS, rounds go on until the noise is small or steady", "[host]") {
    const auto settles = [](const std::vector<double>& times, double seconds = 0) {
        BenchmarkRecord record;
        for (auto& mode : record.times) mode.front().assign(times.size(), 1);
        record.times[2].front() = times;
        return hasSettled(record, seconds);
    };
    CHECK_FALSE(settles({1, 1, 1, 1}, 100));
    CHECK(settles({1, 1.001, 1, 9, 1}));
    CHECK_FALSE(settles({1, 2, 3, 1, 2}));
    CHECK(settles({1, 2, 3, 1, 2}, 3));
    std::vector<double> steady;
    std::vector<double> widening;
    for (int i = 0; i < 40; ++i) {
        steady.push_back(1 + i % 2);
        widening.push_back(100 + (i % 2 == 0 ? i : -i));
    }
    CHECK(settles(steady));
    CHECK_FALSE(settles(widening));

    const ScratchFolder folder;
    const std::string lines = programOutput(folder.write("p", "0 0\n"));
    CHECK_THAT(lines, says(R"("mode":3,"round":4,)") && says(R"("commit":")"));
}

TEST_CASE("validate passes on a file and on its own cases") {
    const ScratchFolder folder;
    const Exit onFile = runProgram("validate --pattern 4x4 " + folder.write("p", "576177 946520"));
    CHECK(onFile.status == 0);
    CHECK_THAT(onFile.out, says(R"("positions":1,"jobs":530,"matches":1,)"));

    const Exit builtIn = runProgram("validate");
    CHECK(builtIn.status == 0);
    CHECK_THAT(builtIn.out, says("planted with a redraw") && !says(R"("matches":0)"));
    for (const Kernel& kernel : kKernels)
        if (kernel.fits(leastHardware()))
            CHECK_THAT(builtIn.out, says(fmt::format(R"(_kernel":"{}")", kernel.name)));
}

TEST_CASE("a mistake gives one clear line and exit 1", "[host]") {
    const ScratchFolder folder;
    const std::string good = folder.write("good", "0 0\n");
    const std::vector<std::pair<std::string, std::string>> mistakes = {
        {"", "give a FILE"},
        {"missing.txt", "cannot open missing.txt: No such file"},
        {"data", "cannot read data: Is a directory"},
        {"valdiate", "is neither a command"},
        {folder.write("empty", ""), "holds no positions"},
        {folder.write("bad", "1 2\n3 four\n"), "bad:2: \"four\" is not a number"},
        {good + " 0", "REPEATS must be a whole number from 1"},
        {good + " -3", "REPEATS must be a whole number from 1"},
        {good + " 1.5", "REPEATS must be a whole number from 1"},
        {good + " --threads 0", "--threads must be"},
        {good + " --pattern 65x1", "from 1x1 to 64x64"},
        {good + " --pattern 2x2 --backend cpu", "matches are expected, and at most 10,000,000"},
        {good + " --backend hip --devices 1000", "the hip back end cannot run"},
        {good + " --backend cuda --devices 1000", "the cuda back end cannot run"},
        {good + " --backend cpu >/dev/full", "cannot write to standard output: No space left"},
        {good + " --bogus", "--bogus"},
        {"slove --at 1,2", "\"slove\" is neither a command"},
        {good + " --kernel turbo", "there is no kernel"},
        {good + " --kernel row-set-roots", "takes regions only"},
        {good + " --kernel sieve-roots-wide --backend cpu", "runs on a GPU only"},
        {good + " --kernel pruned-2 --kernel pruned-4", "two search kernels"},
        {"graph --backend cpu", "measures a GPU"},
        {"graph --kernels 0", "--kernels must be"},
        {"compare", "FILE is required"},
        {"compare " + good, "good:1: not a line of the benchmark's output"},
        {"solve", "say where to search"},
        {"solve --at 1,2 --world", "exactly one of"},
        {"solve --at 1", "--at takes 2 numbers"},
        {"solve --at 1,2.5", "--at: \"2.5\" is not a whole number"},
        {"solve --at 1,2 --shape circle", "--radius"},
        {"solve --radius -1", "--radius must be"},
        {"solve --radius 2000000000", "at most 1e15 positions"},
        {"solve --at 1,2 --limit 100000001", "--limit must be"},
        {"solve --at 1,2 --count --format seeds", "--count lists no seeds"},
        {"solve --at 0,0 --pattern 2x2 --backend cpu", "add --limit N or --count"},
        {"solve --at 1,2 --output no/such/folder", "cannot write to no/such/folder.partial"},
        {"solve --at 1,2 --output " + good, "exists: add --force"},
        {"solve " + good + " --stats " + good, "--stats would replace"},
        {"solve --at 1,2 --output " + good + "s --stats " + good + "s.partial",
         "--stats would replace"},
        {"solve --at 1,2 --backend cpu --stats " + good + "s >&-",
         "cannot write to standard output"},
        {"solve --at 1,2 --backend cpu --output /dev/full", "No space left"},
    };
    for (const auto& [arguments, message] : mistakes) {
        const Exit outcome = runShell("pipeline_bench " + arguments);
        CHECK(outcome.status == 1);
        CHECK(outcome.out.empty());
        CHECK(linesOf(outcome.err).size() == 1);
        CHECK_THAT(outcome.err, says(message));
    }
}

}  // namespace
}  // namespace slime::test
