#include "app/options/search_options.h"

#include "api/checks.h"
#include "api/earlier_runs.h"
#include "api/head_start.h"
#include "app/console.h"
#include "core/stopwatch.h"

namespace slime {

void SearchOptions::addWorldOptions(const Command& command) {
    const Option list = command.value("--seeds", seeds_, "F", "The worlds in a file").isPath();
    for (const Option one : world_.addTo(command, "One world")) list.excludes(one);
}

SearchRequest SearchOptions::request(Context* context) const {
    SearchRequest request = question();
    if (seeds_ == "-" && std::ranges::count(area.files, "-") != 0)
        fail("only one file can be standard input");
    const Stopwatch reading;
    SearchSettings& settings = settingsOf(request);
    settings = {.worldsAreListed = seeds_.has_value(),
                .isInBlocks = common.blocks,
                .fullSeeds = result.fullSeeds,
                .kernels = common.forcedKernels(),
                .run = run.parsed(),
                .threads = common.threadCount()};
    Stop stop;
    if (settings.run.timeLimit) stop.setTimeLimit(*settings.run.timeLimit);
    CommonOptions reader = common;
    reader.isForEarlierRun = earlierManifest(settings.run).has_value();
    reader.stop = &stop;
    const auto [seed, choice] = world_.parsed(settings.run);
    settings.choice = choice;
    settings.rule = common.rule(choice);
    if (seeds_) requireJava(settings.rule, "so leave out --seeds");
    if (seed) settings.worlds = {u64(seed->number)};
    const auto forOneList = [&] {
        if (context != nullptr) reader.onLongList = HeadStart(request, *context);
        return reader;
    };
    area.readInto(settings, forOneList());
    if (seeds_) settings.worlds = readSeeds(*seeds_, forOneList());
    settings.run.readingMs = reading.ms();
    return request;
}

std::vector<u64> SearchOptions::readSeeds(const std::string& path, CommonOptions reader) const {
    // --columns is for the positions, if they come from a file too.
    if (!area.files.empty()) reader.columns.reset();
    const PositionList list = CommonOptions::listIn({&path, 1}, reader.readOptions(Wanted::seeds));
    if (list.seeds.empty()) fail("{} holds no seeds", path);
    return {list.seeds.begin(), list.seeds.end()};
}

}  // namespace slime
