// Requests as a front end asks them: in this process, one after another, and with nothing printed.
#include "api/api.h"

#include "support/catch.h"
#include "support/devices.h"
#include "support/rows.h"

namespace slime::test {
namespace {

constexpr Position kSolidBlock{51069, 419124};

struct Asked {
    Answer answer;
    std::string csv;
    std::string notes;
};

Asked ask(Request request, Context& context) {
    Recording recording;
    Stop stop;
    Answer answered = answer(std::move(request), context, recording, stop);
    return {std::move(answered), recording.csv(), recording.notes};
}

SearchSettings at(Point point) { return {.area = {Area::At{point}}}; }

TEST_CASE("one context answers every kind of request, with the command line's rows") {
    Context context(DeviceChoice{backendName()});
    const ScratchFolder folder;
    SolveRequest solve{at(kSolidBlock)};
    solve.search.run.directory = folder.path("run");
    const Asked solved = ask(solve, context);
    CHECK(linesOf(solved.csv).size() == 1 + 24);
    CHECK(solved.csv == programOutput("solve --at 51069,419124"));
    CHECK((solved.answer.isComplete &&
           solved.answer.summary.value_or(Summary()).found == "24 matches"));
    CHECK(solved.answer.statistics["jobs"] == 84);

    const Asked farms = ask(FarmRequest{{.worlds = {1234}}}, context);
    CHECK(linesOf(farms.csv).size() == 1 + 10);
    CHECK(farms.csv == programOutput("farm --seed 1234"));
    CHECK_THAT(farms.notes, says("No area is given"));

    CHECK(ask(CrackRequest{readObservations("data/seen-slime.txt", {})}, context).csv ==
          programOutput("crack data/seen-slime.txt --format csv"));
    CHECK(ask(MergeRequest{{folder.path("run")}}, context).csv == solved.csv);
    CHECK(ask(WorldsRequest{{10358701894766}}, context).csv == "seed\n-8703477396168299410\n");
}

TEST_CASE("a context starts a device once, and says so once") {
    Context context;
    NoteList notes;
    const Devices first = context.devices(DevicesWanted::oneDevice, {}, notes);
    CHECK(context.devices(DevicesWanted::oneDevice, {}, notes) == first);
    CHECK(std::ranges::count_if(notes.notes,
                                [](const auto& text) { return text.starts_with("Using "); }) == 1);
    CHECK_FALSE(context.devices(DevicesWanted::cpu, {}, notes).front()->info().isGpu());
}

TEST_CASE("a search that the CPU ends at once never looks for a GPU", "[host]") {
    const auto looksForGpu = [](Request request) {
        Context context(DeviceChoice{.threads = 1});
        return contains(ask(std::move(request), context).notes, "Using ");
    };
    const auto dryRun = [](SolveRequest request) {
        request.search.run.isDryRun = true;
        return request;
    };
    const auto within = [](i64 radius, std::vector<u64> worlds = {}) {
        return SearchSettings{.worlds = std::move(worlds), .area = {Area::Around{Chunks{radius}}}};
    };
    CHECK_FALSE(looksForGpu(SolveRequest{at(kSolidBlock)}));
    CHECK_FALSE(looksForGpu(SolveRequest{within(1000, {1234})}));
    CHECK_FALSE(looksForGpu(FarmRequest{{.worlds = {1234}}}));
    CHECK_FALSE(looksForGpu(CrackRequest{readObservations("data/seen-slime.txt", {})}));
    CHECK(looksForGpu(dryRun({within(1000)})));
    CHECK(looksForGpu(dryRun({within(1'000'000, {1234})})));

    CHECK_FALSE(Context(DeviceChoice{"cuda"}).cpuWillDo(0, {}));
    CHECK_FALSE(Context(DeviceChoice{.gpus = std::vector<u32>{0}}).cpuWillDo(0, {}));
    CHECK_FALSE(Context().cpuWillDo(0, std::array{kernelNamed("grid-roots")}));
}

TEST_CASE("a request that is stopped keeps its rows, and the next one is whole") {
    struct StopsAtFirstRow final : Recording {
        void row(std::span<const Value> values) override {
            Recording::row(values);
            stop.request(Stop::Cause::interrupted);
        }
        Stop stop;
    } stopping;
    Context context(DeviceChoice{backendName()});
    // It would take years.
    const SolveRequest endless{
        .search = {.area = {Area::World()}}, .pattern = parsePattern("3x3"), .counts = true};
    const Answer stopped = answer(endless, context, stopping, stopping.stop);
    CHECK_FALSE(stopped.isComplete);
    CHECK_THAT(stopped.summary.value_or(Summary()).ending, says("incomplete: interrupted"));
    CHECK(linesOf(stopping.csv()).size() > 1);

    const Asked next = ask(SolveRequest{at(kSolidBlock)}, context);
    CHECK((next.answer.isComplete && linesOf(next.csv).size() == 1 + 24));
}

TEST_CASE("a block is the chunk that holds it", "[host]") {
    Context context(only(makeDevice()));
    const std::string rows = ask(SolveRequest{at(Position{-631809, -1412586})}, context).csv;
    CHECK(linesOf(rows).size() == 2);
    CHECK(ask(SolveRequest{at(Block{-631808 * 16 - 1, -1412586 * 16})}, context).csv == rows);
    CHECK(ask(SolveRequest{at(Block{-631808 * 16, -1412586 * 16})}, context).csv != rows);
}

TEST_CASE("a request is checked before it has columns or a device", "[host]") {
    struct Unreached final : Observer {
        void columns(const ResultHeading& /*heading*/) override {
            throw std::logic_error("reached");
        }
    } observer;
    const SearchSettings world{.worlds = {1}};
    const auto [request, complaint] = GENERATE_REF(table<Request, std::string>({
        {SolveRequest{}, "say where to search"},
        {SolveRequest{.search = at(kSolidBlock), .limit = 0}, "--limit must be"},
        {SolveRequest{.search = at(kSolidBlock), .pattern = parsePattern("..")}, "no slime cell"},
        {SolveRequest{{.area = {Area::Around{Chunks{-1}}}}}, "--radius must be"},
        {FarmRequest{.search = world, .score = {.height = 128}}, "--height must be"},
        {FarmRequest{.search = world, .hunts = true}, "--hunt looks for seeds"},
        {FarmRequest{.search = world, .top = 0}, "--top must be"},
        {CrackRequest{.errors = -1}, "--errors must be"},
        {MergeRequest{}, "give a run directory"},
    }));
    Context context;
    Stop stop;
    CHECK_THROWS_WITH(answer(request, context, observer, stop), says(complaint));
}

}  // namespace
}  // namespace slime::test
