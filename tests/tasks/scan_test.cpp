// `solve --seed`, as a user runs it, against the reference and known answers.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <random>

#include "io/read/drawings.h"
#include "run/direct_sink.h"
#include "support/catch.h"
#include "support/devices.h"
#include "support/random_scans.h"
#include "support/rows.h"
#include "support/sample.h"
#include "tasks/scan/scan_task.h"

namespace slime::test {
namespace {

const std::string kHeader = "seed,x,z\n";

struct Found {
    Position at;
    std::string form;
};

// By x, then z, then form.
std::vector<Found> referenceMatches(const Forms& forms, u64 seed, const Outline& outline) {
    std::vector<Found> found;
    for (u32 column = 0; column < outline.width(); ++column) {
        for (u32 row = 0; row < outline.height(); ++row) {
            for (const Form& form : forms.all)
                if (outline.contains(column, row) &&
                    referenceShows(form.pattern, SlimeRule(), seed, outline.at(column, row)))
                    found.push_back({outline.at(column, row), form.name});
        }
    }
    return found;
}

std::string rowsOf(i64 seed, std::span<const Found> found) {
    std::string rows;
    for (const auto& [at, form] : found)
        rows += fmt::format("{},{},{}{}{}\n", seed, at.x, at.z, form.empty() ? "" : ",", form);
    return rows;
}

std::vector<Found> nearestOf(std::vector<Found> found, Nearest nearest) {
    std::ranges::sort(found, {}, [&](const Found& each) {
        return std::pair(nearest.rankOf(each.at), each.form);
    });
    for (size_t i = 0, positions = 0; i < found.size(); ++i)
        if ((i == 0 || found[i].at != found[i - 1].at) && ++positions > nearest.count)
            found.resize(i);
    return found;
}

std::string randomDrawing(std::mt19937_64& random) {
    const u64 width = 1 + random() % 4;
    std::string drawing = random() % 4 == 0 ? "." : "#";
    for (u64 cell = 1, cells = width * (1 + random() % 4); cell < cells; ++cell)
        drawing += std::string(cell % width == 0 ? "/" : "") + "#...????"[random() % 8];
    return drawing;
}

TEST_CASE("random patterns, forms and regions give the reference's rows, counts and nearest") {
    std::mt19937_64 random(30);
    const ScratchFolder folder;
    size_t matches = 0;
    for (u32 round = 0; round < (backendName() == "cpu" ? 40 : 8); ++round) {
        const std::string drawing = randomDrawing(random);
        const bool rotates = random() % 3 == 0;
        const bool mirrors = random() % 3 == 0;
        const Forms forms = rotates || mirrors ? formsOf(parsePattern(drawing), rotates, mirrors)
                                               : Forms(parsePattern(drawing).pattern);
        const auto radius = i32(random() % 40);
        const Position center{randomCorner(random, 2 * radius + 1) + radius,
                              randomCorner(random, 2 * radius + 1) + radius};
        const u64 shape = random() % 3;
        const Outline outline = Region::around(center, radius, Shape(shape)).outline();
        const std::array<i64, 2> seeds = {i64(random()), i64(random() % 1000)};
        const Nearest nearest{center, 1 + random() % 30};

        const std::string header = forms.names().empty() ? kHeader : "seed,x,z,pattern\n";
        std::string rows = header;
        std::string nearRows = header;
        std::string counts = "seed,matches\n";
        for (const i64 seed : seeds) {
            const std::vector<Found> found = referenceMatches(forms, u64(seed), outline);
            rows += rowsOf(seed, found);
            nearRows += rowsOf(seed, nearestOf(found, nearest));
            counts += fmt::format("{},{}\n", seed, found.size());
            matches += found.size();
        }
        const std::string query = fmt::format(
            "solve --seeds {} --pattern '{}' --center={},{} --radius {} --shape {} {} {}",
            folder.write("seeds", fmt::format("{}\n{}\n{}\n", seeds[0], seeds[1], seeds[0])),
            drawing, center.x, center.z, radius, std::array{"square", "circle", "diamond"}[shape],
            rotates ? "--rotate" : "", mirrors ? "--mirror" : "");
        CAPTURE(query, seeds);
        CHECK((programOutput(query) == rows));
        CHECK(programOutput(query + " --count") == counts);
        CHECK(programOutput(fmt::format("{} --nearest {}", query, nearest.count)) == nearRows);
    }
    CHECK(matches > 2000);
}

TEST_CASE("the nearest are those of the whole list, from any center") {
    const Outline outline{{-150, -200}, {249, 99}};
    const std::vector<Found> found = referenceMatches(parsePattern("3x1").pattern, 77, outline);
    REQUIRE(found.size() > 80);
    const Nearest nearest = GENERATE(values<Nearest>({{{0, 0}, 25},
                                                      {{249, -200}, 7},
                                                      {{-5000, 40}, 30},
                                                      {{2'000'000'000, -2'000'000'000}, 3},
                                                      {{3, 3}, 5000}}));
    CHECK(programOutput(fmt::format(
              "solve --seed 77 --pattern 3x1 --region=-150,-200,249,99 --center={},{} --nearest {}",
              nearest.center.x, nearest.center.z, nearest.count)) ==
          kHeader + rowsOf(77, nearestOf(found, nearest)));
}

TEST_CASE("known worlds have their known blocks") {
    const auto [arguments, rows] = GENERATE(
        take(sampled(4),
             table<std::string, std::string>({
                 {"1234 --pattern 2x2 --radius 100",
                  "1234,-79,100\n1234,-38,8\n1234,-10,49\n1234,41,-44\n1234,54,-92\n"},
                 {"1234 --pattern 3x3 --nearest 2", "1234,2530,13274\n1234,11809,-18451\n"},
                 {"10358701894766 --at 51069,419124", "10358701894766,51069,419124\n"},
                 {"10358701894766 data/positions.txt --nearest 5", "10358701894766,51069,419124\n"},
                 // A chunk of this block is slime only by the redraw.
                 {"3687506743285 --pattern 4x4 --world", "3687506743285,1210170,-401013\n"},
             })));
    CHECK(programOutput("solve --seed " + arguments) == kHeader + rows);
}

TEST_CASE("whole worlds have their known blocks", "[slow]") {
    CHECK(programOutput("solve --seed 10358701894766 --world") ==
          kHeader + "10358701894766,51069,419124\n");
    CHECK(programOutput("solve --seed 107660595063608 --pattern 4x4 --world") ==
          kHeader + "107660595063608,576177,946520\n");
}

// The digest is that of an independent program's list.
TEST_CASE("a whole world has all its 3x3 blocks, in order", "[gpu]") {
    CHECK_THAT(outputOf("pipeline_bench solve --seed 1234 --pattern 3x3 --world --backend " +
                        backendName() + " | tail -n +2 | cut -d, -f2- | sha256sum"),
               says("6d02762e3214124c3cd2b422a8b9224e074090d23f9cb5056caa6ed52e8242f6"));
    CHECK(programOutput("solve --seed 1234 --pattern 3x3 --world --count") ==
          "seed,matches\n1234,21535\n");
}

TEST_CASE("a region of several tiles gives the same rows on both tuned kernels, and with a limit") {
    const std::string query =
        "solve --seed 9 --pattern '###/###/#XX' --region=-70000,-300,200000,700";
    const std::string rows = programOutput(query + " --kernel slime-scan");
    const std::vector<std::string> lines = linesOf(rows);
    REQUIRE(lines.size() > 12);
    CHECK(programOutput(query + " --kernel parity-scan") == rows);
    const Exit limited = runProgram(query + " --limit 10");
    CHECK(limited.status == 3);
    CHECK(linesOf(limited.out) == std::vector(lines.begin(), lines.begin() + 11));
}

TEST_CASE("shards of a scan merge to the plain result, in any format") {
    const ScratchFolder folder;
    std::vector<u32> seeds(300);
    std::iota(seeds.begin(), seeds.end(), 1);
    const std::string list = folder.write("seeds", fmt::format("{}\n", fmt::join(seeds, "\n")));
    const char* arguments = GENERATE(
        "--seed=-3 --pattern 2x4 --rotate --region=-70000,0,70000,9000",
        "--seeds {} --pattern 2x3 --radius 700 --count", "--seeds {} --pattern 2x3 --nearest 2");
    const std::string query = "solve " + fmt::format(fmt::runtime(arguments), list);
    const std::string expected = programOutput(query + " --format jsonl");
    REQUIRE(linesOf(expected).size() > 10);
    const std::string run = folder.path("run");
    CHECK(programOutput(query + " --shard 1/2 --run-dir " + run).empty());
    const Exit half = runShell("pipeline_bench merge " + run);
    CHECK(half.status == 3);
    CHECK_THAT(half.err, says("Missing"));
    CHECK(programOutput(query + " --shard 0/2 --run-dir " + run).empty());
    CHECK((outputOf("pipeline_bench merge --format jsonl " + run) == expected));
    CHECK_THAT(outputOf("pipeline_bench status --json " + run), says(R"("complete":true)"));
    CHECK_THAT(programError(query + " --margin 1 --run-dir " + run), says("for another query"));
}

TEST_CASE("a scan that runs out of time says so, and prints no count of a part of a world") {
    const Exit outcome =
        runProgram("solve --seed 1 --pattern 1x2 --world --count --time-limit 0.000001");
    CHECK(outcome.status == 3);
    CHECK(outcome.out == "seed,matches\n");
    CHECK_THAT(outcome.err, says("incomplete: reached the time limit"));
}

TEST_CASE("a scan stops if its device invents a match, or loses a known one") {
    const auto scanWith = [](std::function<void(ScanResult&)> alter, bool isChecked = true) {
        csvOf(ScanTask(
            alteredDevice({.afterScanning = std::move(alter), .isAlwaysChecked = isChecked}),
            {{1234}, parsePattern("2x2").pattern, Where(Region::between({0, 0}, {99, 99}))}));
    };
    CHECK_THROWS_WITH(
        scanWith([](ScanResult& result) { result.matches.push_back({0, 1, 1}); }, false),
        says("the reference rejects seed 1234 at 1,1"));
    CHECK_NOTHROW(scanWith([](ScanResult&) {}));
    CHECK_THROWS_WITH(scanWith([](ScanResult& result) { result.matches.clear(); }),
                      says("got a known case wrong"));
}

TEST_CASE("empty ground is found, and verified", "[host]") {
    const std::string empty = " --pattern ..../.... --margin 2 ";
    const Exit outcome =
        runShell("pipeline_bench solve --seed 5" + empty + "| pipeline_bench verify -" + empty);
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.err, says("(--nearest 10)") && says("10 right, 0 wrong"));
    CHECK(runShell("pipeline_bench verify --seed 1234 --at=-38,8 --pattern ..").status == 1);
}

TEST_CASE("a pattern that is too rare gets advice, and a common one none", "[host]") {
    const auto [arguments, advice] = GENERATE(table<std::string, std::string>({
        {"--seed 1 --pattern 3x3 --radius 100", "or a radius of about 16,000 chunks"},
        {"--seed 1 --pattern 5x5 --radius 100", "leave out the seed"},
        {"--seed 1 --text HELLO --radius 100", "slime chunks fewer."},
        {"--at 0,0", "or a radius of about"},
    }));
    CHECK_THAT(runProgram("solve " + arguments).err, says("is unlikely here") && says(advice));
    CHECK_THAT(runProgram("solve --seed 1 --pattern 2x2 --radius 500").err,
               !says("is unlikely here"));
}

TEST_CASE("a mistake about a known world names its cause", "[host]") {
    const auto [arguments, complaint] = GENERATE(table<std::string, std::string>({
        {"--seed 1 --pattern 2x2 --world", "--limit N or --count, or ask for the --nearest N"},
        {"--seed 1 --pattern 2x2 --count", "needs an area"},
        {"--seed 1 --seeds data/positions.txt", "excludes"},
        {"--seeds /dev/null", "no seed"},
        {"--seed 1 --pattern 2x2 --full-seeds", "over all seeds"},
        {"--seed 1 --pattern 2x2 --nearest 0", "from 1 to 1000000"},
        {"--seed 1 --region 0,0,99999999,0", "nine times the world"},
        {"--seed 1 --pattern 2x2 --kernel pruned-4", "of the stage scan"},
        {"--seed 1 --pattern .. --kernel parity-scan", "needs a slime cell"},
        {"--at 0,0 --kernel slime-scan", "is for `solve --seed`"},
        {"--at 0,0 --pattern ..", "only in a known world"},
        {"--at 0,0 --center 1,1", "goes with --radius or --nearest"},
        {"--seed 1 --text 'a,b'", "takes only A to Z"},
        {"--seed 1 --text WWWWWWWWWWWW", "the limit is 64x64"},
        {"--seed 1 --margin 30", "the limit is 64x64"},
    }));
    CHECK_THAT(programError("solve " + arguments), says(complaint));
}

TEST_CASE("text, margins and forms are drawn as documented", "[host]") {
    CHECK(drawnText("Hi").text == "#.#.#/#.#.#/###.#/#.#.#/#.#.#");
    CHECK(withMargin(parsePattern("#?"), 1).text == "..../.#?./....");
    const auto names = [](const char* drawing, bool rotates, bool mirrors) {
        return fmt::to_string(
            fmt::join(formsOf(parsePattern(drawing), rotates, mirrors).names(), " "));
    };
    CHECK(names("2x2", true, true) == "##/##");
    CHECK(names("##./.##", true, false) == "##./.## .#/##/#.");
    CHECK(names("##./.##", false, true) == "##./.## .##/##.");
    CHECK(formsOf(parsePattern("###/#.."), true, true).count() == 8);
}

TEST_CASE("in the whole world, each form keeps inside the border") {
    const std::string rows = programOutput(fmt::format(
        "solve --seed 8 --pattern '.?\?' --rotate --center {0},{0} --nearest 30", kLastWorldChunk));
    size_t atTheEdge = 0;
    for (const std::string& row : linesOf(rows.substr(rows.find('\n') + 1))) {
        const size_t secondComma = row.find(',', 2);
        const bool isTall = row.find('/') != std::string::npos;
        const int x = std::stoi(row.substr(2));
        const int z = std::stoi(row.substr(secondComma + 1));
        CHECK((isTall ? z : x) + 2 <= kLastWorldChunk);
        atTheEdge += size_t{(isTall ? x : z) == kLastWorldChunk};
    }
    CHECK(atTheEdge > 4);
}

}  // namespace
}  // namespace slime::test
