#include "app/options/search_options.h"

#include "api/earlier_runs.h"
#include "app/console.h"
#include "core/stopwatch.h"

namespace slime {

void SearchOptions::addWorldOptions(const Command& command) {
    const Option list = command.value("--seeds", seeds_, "F", "The worlds in a file").isPath();
    for (const Option one : world_.addTo(command, "One world")) list.excludes(one);
}

SearchSettings SearchOptions::settings() const {
    if (seeds_ == "-" && std::ranges::count(area.files, "-") != 0)
        fail("only one file can be standard input");
    const Stopwatch reading;
    SearchSettings settings{.worldsAreListed = seeds_.has_value(),
                            .isInBlocks = common.blocks,
                            .fullSeeds = result.fullSeeds,
                            .kernels = common.forcedKernels(),
                            .run = run.parsed()};
    Stop stop;
    if (settings.run.timeLimit) stop.setTimeLimit(*settings.run.timeLimit);
    CommonOptions reader = common;
    reader.isForEarlierRun = earlierManifest(settings.run).has_value();
    reader.stop = &stop;
    const auto [seed, choice] = world_.parsed(settings.run);
    settings.choice = choice;
    settings.rule = common.rule(choice);
    area.readInto(settings, reader);
    if (seed) settings.worlds = {u64(seed->number)};
    if (seeds_) settings.worlds = readSeeds(*seeds_, reader);
    settings.run.readingMs = reading.ms();
    return settings;
}

std::vector<u64> SearchOptions::readSeeds(const std::string& path, CommonOptions reader) const {
    // --columns is for the positions, if they come from a file too.
    if (!area.files.empty()) reader.columns.reset();
    const PositionList list = CommonOptions::listIn({&path, 1}, reader.readOptions(Wanted::seeds));
    if (list.seeds.empty()) fail("{} holds no seeds", path);
    return {list.seeds.begin(), list.seeds.end()};
}

}  // namespace slime
