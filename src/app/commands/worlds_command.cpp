#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "app/commands/commands.h"
#include "io/text/messages.h"
#include "io/write/seed_list.h"
#include "math/rolled_worlds.h"
#include "tasks/recheck.h"

namespace slime {
namespace {

struct WorldsOptions {
    Typed file;
    Typed seed;
};

bool canBeRolled(i64 seed) { return std::ranges::count(rolledWorlds(u64(seed)), seed) != 0; }

std::string summaryOfOne(i64 seed, size_t worlds) {
    const u64 low = u64(seed) & kSeedMask;
    std::string text =
        fmt::format("A blank seed box can roll {} with the low 48 bits {}.",
                    worlds == 0 ? "no world" : counted(worlds, "world", "worlds"), low);
    if (canBeRolled(seed)) return fmt::format("{} The list includes {} itself.", text, seed);
    return fmt::format("{} {} {}, but can be typed in{}.", text, seed,
                       worlds == 0 ? "is never rolled" : "is not one of them",
                       worlds == 0 ? "" : ", and has the same slime chunks");
}

// A 48-bit seed is not meant as a rolled one, so only the others are worth a word.
void noteUnrolledSeeds(std::span<const i64> seeds) {
    constexpr u64 kMostNamed = 10;
    u64 count = 0;
    for (const i64 seed : seeds) {
        if (u64(seed) <= kSeedMask || canBeRolled(seed) || ++count > kMostNamed) continue;
        note("Note: {} is not one of the worlds: it can only be typed in.", seed);
    }
    if (count > kMostNamed) note("Note: nor are {} more.", withCommas(count - kMostNamed));
}

std::vector<i64> givenSeeds(const CommonOptions& options, const WorldsOptions& asked) {
    if (asked.seed) return {seedOption(*asked.seed).number};
    if (!asked.file) fail("give a FILE of seeds, or --seed S");
    PositionList list;
    readPositions(*asked.file, options.readOptions(Wanted::seeds), list);
    printNotes(list.notes);
    return std::move(list.seeds);
}

ExitStatus worldsCommand(const CommonOptions& options, const WorldsOptions& asked) {
    const std::vector<i64> given = givenSeeds(options, asked);
    std::vector<u64> lows(given.size());
    std::ranges::transform(given, lows.begin(), [](i64 seed) { return u64(seed) & kSeedMask; });
    std::ranges::sort(lows);
    lows.erase(std::ranges::unique(lows).begin(), lows.end());

    std::vector<i64> worlds;
    std::array<u64, 3> seedsWith{};
    for (const u64 low : lows) {
        const size_t before = worlds.size();
        appendRolledWorlds(low, worlds);
        ++seedsWith.at(worlds.size() - before);
    }
    std::ranges::sort(worlds);
    writeSeeds(worlds, Format::seeds, Output::standard());

    if (given.size() == 1) {
        note(summaryOfOne(given[0], worlds.size()));
        return ExitStatus::complete;
    }
    noteUnrolledSeeds(given);
    note("A blank seed box can roll {} for {} of 48 bits: {} none, {} one, {} two.",
         worlds.empty() ? "no world" : counted(worlds.size(), "world", "worlds"),
         counted(lows.size(), "seed", "seeds"), counted(seedsWith[0], "has", "have"),
         counted(seedsWith[1], "has", "have"), counted(seedsWith[2], "has", "have"));
    return ExitStatus::complete;
}

}  // namespace

void addWorldsCommand(const Command& program, CommonOptions& options) {
    const auto asked = std::make_shared<WorldsOptions>();
    const Command command = program.addCommand(
        "worlds",
        "List the 64-bit seeds with the same slime chunks that a blank seed box can roll");
    const Option file = command.value("FILE", asked->file, "", "Seeds; - is standard input");
    command.value("--seed", asked->seed, "S", "One seed: a number, or text").excludes(file);
    command.value("--columns", options.columns, "N", "The column of the seeds, counted from 1")
        .needs(file);
    addDeviceOptions(command.under("Accepted, but of no effect here"), options);
    command.examples({"worlds --seed 1234", "worlds seeds.csv"});
    command.runs([&options, asked] { return worldsCommand(options, *asked); });
}

}  // namespace slime
