// What the program does with nothing beside it, and with GPUs that fail.
#include <fmt/format.h>

#include "api/context.h"
#include "cpu/cpu_device.h"
#include "io/shipped.h"
#include "support/catch.h"
#include "support/program.h"

namespace slime::test {
namespace {

TEST_CASE("the program carries the files of data/ byte for byte") {
    const ScratchFolder folder;
    const std::string list = outputOf("pipeline_bench shipped");
    CHECK(linesOf(list).size() == 8);
    for (const ShippedFile& file : shippedFiles()) {
        const std::string name(file.name);
        CHECK_THAT(list, says(name));
        outputOf(fmt::format("pipeline_bench shipped {} --output {}", name, folder.path(name)));
        CHECK((contentsOf(folder.path(name)) == contentsOf("data/" + name)));
    }
    CHECK(outputOf("pipeline_bench shipped data/positions.txt") ==
          contentsOf("data/positions.txt"));
    const Exit unknown = runShell("pipeline_bench shipped other.csv");
    CHECK(unknown.status == 1);
    CHECK_THAT(unknown.err, says("is not shipped"));
}

TEST_CASE("only a search that is shipped says so") {
    const auto [query, file] = GENERATE(table<std::string, std::string>({
        {"--world", "world-5x5.csv"},
        {"--world --pattern '#####/#####/#####/#####/#####'", "world-5x5.csv"},
        {"--world --pattern 6x4", "world-6x4.csv"},
        {"--world --pattern 6x4 --rotate", ""},
        {"--world --pattern 5x6", ""},
        {"--world --slime-seed 1", ""},
        {"--radius 10", ""},
    }));
    const Exit outcome = runShell("pipeline_bench solve --backend cpu --count --dry-run " + query);
    CHECK(outcome.status == 0);
    CHECK((outcome.err.find("bench shipped " + file) == std::string::npos) == file.empty());
}

TEST_CASE("a GPU that cannot be used does not stop the others") {
    const auto open = [](u32 number) {
        if (number % 2 == 0) throw std::runtime_error("too old");
        return cpu::makeDevice(number);
    };
    const std::array<u32, 4> numbers = {0, 1, 2, 3};
    NoteList notes;
    CHECK(openUsable(numbers, 4, open, notes).size() == 2);
    CHECK(notes.notes.at(1) == "Note: leaving out GPU 2: too old.");
    const Devices first = openUsable(numbers, 1, open, notes);
    REQUIRE(first.size() == 1);
    CHECK(first.front()->info().worthInCores == 1);
    CHECK_THROWS_WITH(openUsable(std::span(numbers).first(1), 1, open, notes), "GPU 0: too old");
}

}  // namespace
}  // namespace slime::test
