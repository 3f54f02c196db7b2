#include "app/options/search_options.h"

#include "api/earlier_runs.h"
#include "app/console.h"
#include "core/stopwatch.h"

namespace slime {

void SearchOptions::addWorldOptions(const Command& command) {
    const Option list = command.value("--seeds", seeds_, "F", "The worlds in a file").isPath();
    for (const Option one : seed_.addTo(command, "One world")) list.excludes(one);
}

SearchSettings SearchOptions::settings() const {
    if (seeds_ == "-" && std::ranges::count(area.files, "-") != 0)
        fail("only one file can be standard input");
    const Stopwatch reading;
    SearchSettings settings{.worldsAreListed = seeds_.has_value(),
                            .isInBlocks = common.blocks,
                            .rule = common.rule(),
                            .fullSeeds = result.fullSeeds,
                            .kernels = common.forcedKernels(),
                            .run = run.parsed()};
    Stop stop;
    if (settings.run.timeLimit) stop.setTimeLimit(*settings.run.timeLimit);
    CommonOptions reader = common;
    reader.isForEarlierRun = earlierManifest(settings.run).has_value();
    reader.stop = &stop;
    settings.area = area.parsed(reader);
    settings.worlds = readWorlds(reader, settings.run);
    settings.run.readingMs = reading.ms();
    return settings;
}

std::vector<u64> SearchOptions::readWorlds(CommonOptions reader, const RunOptions& stored) const {
    if (seed_) return {u64(seed_.parsed(stored).number)};
    if (!seeds_) return {};
    // --columns is for the positions, if they come from a file too.
    if (!area.files.empty()) reader.columns.reset();
    PositionList list;
    readPositions(*seeds_, reader.readOptions(Wanted::seeds), list);
    printNotes(list.notes);
    if (list.seeds.empty()) fail("{} holds no seeds", *seeds_);
    return {list.seeds.begin(), list.seeds.end()};
}

}  // namespace slime
