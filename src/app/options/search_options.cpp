#include "app/options/search_options.h"

#include "core/repeats.h"
#include "io/text/messages.h"

namespace slime {

void SearchOptions::addSeedOptions(const Command& command) {
    const Option one = command.value("--seed", seed, "S", "One world: a number, or text");
    command.value("--seeds", seeds, "F", "The worlds in a file").excludes(one).isPath();
}

std::vector<u64> SearchOptions::readSeeds(const CommonOptions& common, const Where& positions,
                                          bool searchesAll) const {
    const Region* region = positions.region();
    if (region != nullptr && std::max(region->width(), region->height()) > kLongestScanSide)
        fail("with a seed, a region is at most {} chunks long, nine times the world",
             withCommas(kLongestScanSide));
    if (!seeds) return {u64(seedOption(seed.value_or("")).number)};
    if (seeds == "-" && std::ranges::count(where.files, "-") != 0)
        fail("only one file can be standard input");
    // --columns is for the positions, if they come from a file too.
    const ReadOptions reading = where.files.empty() ? common.readOptions(Wanted::seeds)
                                                    : ReadOptions{.wanted = Wanted::seeds};
    PositionList list;
    readPositions(*seeds, reading, list);
    printNotes(list.notes);
    if (list.seeds.empty()) fail("{} holds no seeds", *seeds);
    std::vector<u64> distinct(list.seeds.begin(), list.seeds.end());
    dropRepeats(distinct);
    if (searchesAll && double(distinct.size()) * double(positions.size()) > 9e18)
        fail("that is more than 9e18 positions in all: take fewer seeds or a smaller area");
    return distinct;
}

const Kernel* SearchOptions::kernelFor(const CommonOptions& common, Stage stage,
                                       const Where& positions) {
    const std::vector<const Kernel*> kernels = common.kernelsOr({});
    if (kernels.empty()) return nullptr;
    if (kernels.size() > 1 || kernels[0]->stage != stage)
        fail("here --kernel takes one kernel of the stage {}", nameOf(stage));
    if (kernels[0]->needsRegion() && positions.region() == nullptr)
        fail("the kernel {} takes regions only", kernels[0]->name);
    return kernels[0];
}

}  // namespace slime
