#include "app/options/search_options.h"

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
    reader.stop = &stop;
    settings.area = area.parsed(reader);
    settings.worlds = readWorlds(reader, settings.run);
    settings.run.readingMs = reading.ms();
    return settings;
}

std::vector<u64> SearchOptions::readWorlds(const CommonOptions& reader,
                                           const RunOptions& stored) const {
    if (seed_) return {u64(seed_.parsed(stored).number)};
    if (!seeds_) return {};
    // --columns is for the positions, if they come from a file too.
    const ReadOptions reading = area.files.empty()
                                    ? reader.readOptions(Wanted::seeds)
                                    : ReadOptions{.wanted = Wanted::seeds, .stop = reader.stop};
    PositionList list;
    readPositions(*seeds_, reading, list);
    printNotes(list.notes);
    if (list.seeds.empty()) fail("{} holds no seeds", *seeds_);
    return {list.seeds.begin(), list.seeds.end()};
}

}  // namespace slime
