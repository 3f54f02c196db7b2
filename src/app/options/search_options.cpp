#include "app/options/search_options.h"

#include "app/console.h"
#include "core/stopwatch.h"

namespace slime {

void SearchOptions::addWorldOptions(const Command& command) {
    const Option one = command.value("--seed", seed_, "S", "One world: a number, or text");
    command.value("--seeds", seeds_, "F", "The worlds in a file").excludes(one).isPath();
}

SearchSettings SearchOptions::settings() const {
    if (seeds_ == "-" && std::ranges::count(area.files, "-") != 0)
        fail("only one file can be standard input");
    const Stopwatch reading;
    SearchSettings settings{.rule = common.rule(),
                            .fullSeeds = result.fullSeeds,
                            .kernels = common.forcedKernels(),
                            .run = run.parsed()};
    settings.area = area.parsed(common);
    settings.worlds = readWorlds();
    settings.run.readingMs = reading.ms();
    return settings;
}

std::vector<u64> SearchOptions::readWorlds() const {
    if (seed_) return {u64(seedOption(*seed_).number)};
    if (!seeds_) return {};
    // --columns is for the positions, if they come from a file too.
    const ReadOptions reading = area.files.empty() ? common.readOptions(Wanted::seeds)
                                                   : ReadOptions{.wanted = Wanted::seeds};
    PositionList list;
    readPositions(*seeds_, reading, list);
    printNotes(list.notes);
    if (list.seeds.empty()) fail("{} holds no seeds", *seeds_);
    return {list.seeds.begin(), list.seeds.end()};
}

}  // namespace slime
