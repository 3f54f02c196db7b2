// The censuses that are shipped in data/, and one that is small enough to take here.
#include <algorithm>

#include "support/catch.h"
#include "support/devices.h"
#include "support/program.h"
#include "support/sample.h"

namespace slime::test {
namespace {

const std::string kCensus = "data/world-5x5.csv";
const std::string kWideCensus = "data/world-6x4.csv";

TEST_CASE("every row of the census is solved again, with the same count and first seed") {
    const std::string rows = outputOf("grep -v '^#' " + kCensus);
    CHECK(linesOf(rows).size() == 1 + 454);
    CHECK((programOutput("solve --count " + kCensus) == rows));
    for (const std::string known : {"\n51069,419124,24,", "\n1191749,-145654,20,",
                                    "\n-854491,-836078,130,", "\n-631809,-1412586,1,"}) {
        CHECK_THAT(rows, says(known));
    }
}

TEST_CASE("every row of the 6x4 census is solved again, and none grows to a 7x4") {
    const std::string rows = outputOf("grep -v '^#' " + kWideCensus);
    CHECK(linesOf(rows).size() == 1 + 2324);
    CHECK((programOutput("solve --count --pattern 6x4 " + kWideCensus) == rows));
    CHECK(linesOf(programOutput("solve --count --pattern 7x4 " + kWideCensus)).size() == 1);
}

TEST_CASE("no two positions of the census are neighbours, so there is no larger block", "[host]") {
    const std::vector<Position> positions = positionsIn(kCensus);
    REQUIRE(positions.size() == 454);
    const auto hasNeighbour = [&](Position at) {
        return std::ranges::count(positions, Position{at.x + 1, at.z}) +
                   std::ranges::count(positions, Position{at.x, at.z + 1}) !=
               0;
    };
    CHECK(std::ranges::none_of(positions, hasNeighbour));
}

TEST_CASE("the row join finds the rows of the census at their x") {
    const ScratchFolder folder;
    const auto [block, x, census] =
        GENERATE(take(sampled(1), table<std::string, std::string, std::string>({
                                      {"5x5", "51069", kCensus},
                                      {"5x5", "-631809", kCensus},
                                      {"6x4", "-568397", kWideCensus},
                                  })));
    const std::string rows =
        programOutput("solve --count --pattern " + block + " --stats " + folder.path("s") +
                      " --region=" + x + ",-1874999," + x + ",1874994");
    CHECK(rows == outputOf("grep -e '^x,' -e '^" + x + ",' " + census));
    CHECK(linesOf(rows).size() > 1);
    CHECK_THAT(contentsOf(folder.path("s")), says(R"("kernel":"row-join")"));
}

TEST_CASE("a block 4 tall is a census, unless another kernel is named") {
    const ScratchFolder folder;
    const std::string query = "solve --count --pattern 6x4 --region 51069,-99999,51069,999999 ";
    CHECK_THAT(programOutput(query + "--dry-run"), says("kernel: row-join"));
    CHECK_THAT(programOutput(query + "--dry-run --kernel pruned-2"), !says("row-join"));

    const std::string stored = query + "--shard 0/300 --run-dir " + folder.path("run");
    CHECK(runProgram(stored + " --kernel row-join").status == 0);
    CHECK_THAT(runProgram(stored).err, says("Resuming"));
}

TEST_CASE("a tall region goes to the row join, and prints what the search of each job prints",
          "[gpu]") {
    const ScratchFolder folder;
    const std::string query =
        "solve --region 51068,-700000,51070,500000 --stats " + folder.path("s");
    const Exit joined = runProgram(query);
    CHECK(linesOf(joined.out).size() == 1 + 24);
    const std::string stats = contentsOf(folder.path("s"));
    CHECK_THAT(stats, says(R"("kernel":"row-join")"));
    CHECK(programOutput(query + " --kernel pruned-2") == joined.out);
    CHECK_THAT(contentsOf(folder.path("s")),
               says(stats.substr(0, stats.find("solve_ms"))) && says("pruned-2"));
    CHECK_THAT(programOutput("kernels --bench --json --problem tall"),
               says("row-join") && says(R"("verified":true)"));
}

}  // namespace
}  // namespace slime::test
