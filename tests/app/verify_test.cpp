// `verify` reads every result back as right, and lists that name no pattern as what they are.
#include <fmt/format.h>

#include <array>
#include <random>

#include "support/catch.h"
#include "support/program.h"
#include "support/sample.h"

namespace slime::test {
namespace {

Exit verifyRows(const std::string& rows, const std::string& options = "") {
    const ScratchFolder folder;
    return runShell(
        fmt::format("pipeline_bench verify {} {}", folder.write("rows", rows), options));
}

TEST_CASE("every row that solve or farm writes is read back as right") {
    std::mt19937_64 random(25);
    const auto oneOf = [&](std::initializer_list<std::string> choices) {
        return *(choices.begin() + random() % choices.size());
    };
    for (size_t round = 0; round < sampled(16, 64); ++round) {
        const bool isFarm = round % 2 == 0;
        const bool isOverAllSeeds = round % 8 < 2;
        const std::string pattern = oneOf({"2x2", "'#./.#'", "'##/#?' --margin 1", "1x3"});
        std::string query = isFarm ? "farm" : "solve --pattern " + pattern;
        const auto add = [&](const std::string& words) { query += ' ' + words; };
        const auto place = [&] { return i64(random() % 2'000'000) - 1'000'000; };
        if (isOverAllSeeds) {
            add(fmt::format("--at={},{}", place(), place()));
            add(isFarm ? oneOf({"--mask '#./##'", "--height 127"}) : "--limit 5");
            add(oneOf({"", "--full-seeds"}));
        } else {
            add(fmt::format("--seed={} --center={},{}", i64(random()), place(), place()));
            add(isFarm ? "--radius " + oneOf({"0", "9", "70"}) + oneOf({"", " --shape circle"})
                       : "--nearest 3");
            if (isFarm)
                add(oneOf({"", "--mask disc", "--mask '#.#/.#.'", "--mask 4x1", "--fewest"}));
            if (isFarm) add(oneOf({"", "--height 0", "--height 90"}));
        }
        if (!isFarm) add(oneOf({"", "--rotate --mirror"}));
        add(oneOf({"", "--blocks"}));
        add(oneOf({"", fmt::format("--slime-seed={}", i32(random()))}));
        add("--format " +
            std::string(std::array{"csv", "excel", "jsonl", "json"}[random() % (isFarm ? 4 : 3)]));
        CAPTURE(query);
        const Exit found = runShell(fmt::format("pipeline_bench {} --backend cpu", query));
        const Exit checked = verifyRows(found.out, isFarm ? "" : "--pattern " + pattern);
        CHECK(checked.status == 0);
        CHECK_THAT(checked.err, says(" 0 wrong") && !says(" 0 right") && !says("Note"));
    }
}

TEST_CASE("rows that name no pattern claim their largest solid block") {
    const std::string squares = "seed,x,z\n1234,-79,100\n1234,-38,8\n1234,-10,49\n";
    const Exit same = verifyRows(squares);
    CHECK(same.status == 0);
    CHECK_THAT(same.err, says("3 rows for 2x2: 3 right"));
    const Exit mixed = verifyRows(squares + "1234,-27,337\n");
    CHECK(mixed.status == 1);
    CHECK_THAT(mixed.out, says("-27,337: the largest solid block is 2x3, and not 2x2"));
    CHECK(verifyRows("seed,x,z\n1234,9,0\n").status == 1);
    const Exit usual = verifyRows(squares + "10358701894766,51069,419124\n");
    CHECK_THAT(usual.err, says("for 5x5: 1 right, 3 wrong"));
}

TEST_CASE("farms are checked by the figures that their rows have") {
    const auto [rows, options, fault] = GENERATE(table<std::string, std::string, std::string>({
        {"774941,1665913,56\n-380519,924041,55\n", "--seed 1234", ""},
        {"774941,1665913,57\n", "--seed 1234", "chunks is 56, and not 57"},
        {"seed,x,z,chunks\n1234,774941,1665913,56\n", "", ""},
        {"seed,x,z,chunks,block_x,block_z,blocks\n1234,-54,-76,36,-855,-1204,9108\n", "--height 0",
         ""},
        {"seed,x,z,chunks,block_x,block_z,blocks\n1234,49,-64,36,799,-1021,9302\n",
         "--slime-seed 1", ""},
        {"seed,x,z,chunks,block_x,block_z,blocks\n1234,38,-128,42,621,-2041,10453\n", "",
         "blocks is "},
        {"seed,x,z,chunks,block_x,block_z,blocks\n1234,38,-128,42,641,-2040,10453\n", "--blocks",
         "not in that chunk"},
        {"seed,x,z,chunks,block_x,block_z,blocks,height\n1234,-54,-76,36,-855,-1204,9108,0\n"
         "seed,x,z,chunks,block_x,block_z,blocks\n1234,38,-128,42,621,-2040,10453\n",
         "", ""},
    }));
    CAPTURE(rows);
    const Exit checked = verifyRows(rows, options);
    CHECK(checked.status == (fault.empty() ? 0 : 1));
    CHECK_THAT(checked.out, says(fault));
    CHECK_THAT(checked.err, says("farm"));
}

TEST_CASE("show takes a row's settings and its block") {
    const Exit shown = runShell(
        "pipeline_bench farm --seed 1234 --slime-seed 1 --height 7 --blocks --center 3,5 --radius "
        "0 --quiet | pipeline_bench show -");
    CHECK_THAT(shown.err,
               says("Stand at x = 3, y = -56, z = 5") && says("slime seed 1") && !says("Note"));
}

}  // namespace
}  // namespace slime::test
