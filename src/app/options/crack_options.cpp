#include "app/options/crack_options.h"

#include <algorithm>
#include <iterator>
#include <limits>

#include "app/options/common_grammar.h"
#include "core/repeats.h"
#include "io/text/messages.h"

namespace slime {
namespace {

std::pair<i32, i32> chunkOrder(Position chunk) { return {chunk.x, chunk.z}; }

void sortAndDropRepeats(std::vector<Position>& chunks, std::string_view kind) {
    std::ranges::sort(chunks, {}, chunkOrder);
    const auto repeats = std::ranges::unique(chunks);
    if (repeats.empty()) return;
    note("Note: each {} chunk counts once, so {} dropped.", kind,
         counted(repeats.size(), "repeat is", "repeats are"));
    chunks.erase(repeats.begin(), repeats.end());
}

// With `--errors auto`, they are the first errors.
void settleContradictions(Observations& seen, bool findsErrors) {
    std::vector<Position> both;
    std::ranges::set_intersection(seen.slime.chunks, seen.notSlime.chunks, std::back_inserter(both),
                                  {}, chunkOrder, chunkOrder);
    if (both.size() <= seen.slime.errors + seen.notSlime.errors) return;
    if (findsErrors && both.size() <= kMaxObservationErrors) {
        seen.slime.errors = u32(both.size()) - seen.notSlime.errors;
        return;
    }
    fail("chunk {},{}{} listed both as slime and as not slime", both[0].x, both[0].z,
         both.size() == 1 ? " is" : fmt::format(" and {} more are", withCommas(both.size() - 1)));
}

// Both lists must be sorted, and stay so.
void addSurveyedBox(std::string_view text, Units units, Observations& seen) {
    const std::vector<std::string_view> values = listOption("--surveyed", text, 4);
    const Position one = positionOption("--surveyed", values[0], values[1], units);
    const Position other = positionOption("--surveyed", values[2], values[3], units);
    const auto [west, east] = std::minmax<i64>({one.x, other.x});
    const auto [north, south] = std::minmax<i64>({one.z, other.z});
    if (double(east - west + 1) * double(south - north + 1) > kMaxObservedChunks)
        fail("--surveyed takes a box of up to {} chunks", withCommas(kMaxObservedChunks));
    std::vector<Position> unlisted;
    for (i64 x = west; x <= east; ++x)
        for (i64 z = north; z <= south; ++z)
            if (!std::ranges::binary_search(seen.slime.chunks, chunkOrder({i32(x), i32(z)}), {},
                                            chunkOrder))
                unlisted.push_back({i32(x), i32(z)});
    std::vector<Position> all;
    std::ranges::set_union(seen.notSlime.chunks, unlisted, std::back_inserter(all), {}, chunkOrder,
                           chunkOrder);
    seen.notSlime.chunks = std::move(all);
}

ObservationFile gatherObservations(const CommonOptions& common, const CrackOptions& asked) {
    ReadOptions reading = common.readOptions(Wanted::positions);
    reading.maxPositions = kMaxObservedChunks;
    reading.keepsLines = reading.keepsBlocks = true;
    ObservationFile observed = readObservations(asked.file, reading);
    printNotes(observed.notes);
    auto& [slime, notSlime] = observed.seen;
    for (const std::string& path : asked.notSlimeFiles) {
        const PositionList list = CommonOptions::listIn({&path, 1}, reading);
        std::ranges::copy(list.positions, std::back_inserter(notSlime.chunks));
        reading.maxPositions -= list.positions.size();
        observed.listings.push_back({path, list});
    }
    const bool findsErrors = asked.errors == "auto";
    if (asked.errors)
        slime.errors = findsErrors ? 0
                                   : u32(integerOption("--errors, unless auto,", *asked.errors, 0,
                                                       kMaxObservationErrors));
    if (asked.notSlimeErrors)
        notSlime.errors = u32(
            integerOption("--not-slime-errors", *asked.notSlimeErrors, 0, kMaxObservationErrors));
    sortAndDropRepeats(slime.chunks, "slime");
    sortAndDropRepeats(notSlime.chunks, "not-slime");
    if (asked.surveyed) addSurveyedBox(*asked.surveyed, common.units(), observed.seen);
    settleContradictions(observed.seen, findsErrors);
    return observed;
}

std::vector<u64> readCandidates(const std::string& path) {
    const std::vector<i64> given =
        CommonOptions::listIn({&path, 1}, {.wanted = Wanted::seeds}).seeds;
    std::vector<u64> seeds(given.begin(), given.end());
    dropRepeats(seeds);
    return seeds;
}

}  // namespace

void CrackOptions::addTo(const Command& command, CommonOptions& common) {
    command.value("FILE", file, "", "Slime chunks: positions, SeedInfo JSON or pruby's list")
        .required()
        .isPath();
    command.value("--errors", errors, "K|auto",
                  "Up to K of them may be wrong, or the fewest that leave a seed (default: as FILE "
                  "says, or 0)");
    command.values("--not-slime", notSlimeFiles, "F", "Chunks known not to be slime").isPath();
    command.value("--not-slime-errors", notSlimeErrors, "K", "Up to K of those may be wrong");
    command.value("--surveyed", surveyed, "X0,Z0,X1,Z1", "No other chunk in this box is slime");
    command.value("--candidates", candidates, "F", "Test only the seeds in F").isPath();
    const Option hashed = command.value("--hashed-seed", hashedSeed, "H",
                                        "Only the 64-bit seeds with this hash, which servers send");
    addRuleOption(command, common);
    addReaderOptions(command, common);
    const Command results = command.under("Results");
    results
        .value("--suggest", suggest, "N",
               "In place of the seeds, the N chunks that best tell them apart")
        .excludes(hashed);
    addResultOptions(results, result, {"seeds", "json", "csv", "jsonl", "excel"});
    addDeviceOptions(command, common);
    addKernelOptions(command, common);
}

CrackCase CrackOptions::readCase(const CommonOptions& common) const {
    constexpr i64 kMostSuggestions = 1000;
    using Limits = std::numeric_limits<i64>;
    if (std::ranges::count(notSlimeFiles, "-") + int{file == "-"} + int{candidates == "-"} > 1)
        fail("only one file can be standard input");
    if (hashedSeed && result.worlds)
        fail("--hashed-seed gives full seeds already: leave out --full-seeds");
    CrackCase asked{gatherObservations(common, *this),
                    common.rule(),
                    common.units(),
                    result.parsed().style,
                    errors == "auto",
                    surveyed.has_value()};
    if (candidates) asked.candidates = readCandidates(*candidates);
    if (hashedSeed)
        asked.hashedSeed =
            integerOption("--hashed-seed", *hashedSeed, Limits::min(), Limits::max());
    if (suggest) asked.suggestions = u64(integerOption("--suggest", *suggest, 1, kMostSuggestions));
    if (suggest && asked.style.holdsSeeds())
        fail("--suggest lists no seeds, so its --format is csv or jsonl");
    return asked;
}

}  // namespace slime
