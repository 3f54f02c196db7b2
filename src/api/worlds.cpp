// From 48-bit seeds to the full seeds that the game can roll.
#include <algorithm>
#include <array>

#include "api/handlers.h"
#include "io/text/messages.h"
#include "math/rolled_worlds.h"
#include "tasks/common/recheck.h"

namespace slime {
namespace {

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
void noteUnrolledSeeds(std::span<const i64> seeds, Observer& observer) {
    constexpr u64 kMostNamed = 10;
    u64 count = 0;
    for (const i64 seed : seeds) {
        if (u64(seed) <= kSeedMask || canBeRolled(seed) || ++count > kMostNamed) continue;
        observer.say("Note: {} is not one of the worlds: it can only be typed in.", seed);
    }
    if (count > kMostNamed) observer.say("Note: nor are {} more.", withCommas(count - kMostNamed));
}

}  // namespace

Answer answerTo(const WorldsRequest& request, Context& /*context*/, Observer& observer,
                Stop& /*stop*/) {
    const std::vector<i64>& given = request.seeds;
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
    observer.columns({{{"seed", ColumnType::seed}}, ResultHeading::Seeds::distinct, {}, "worlds"});
    observer.beginRows(worlds.size());
    for (const i64 world : worlds) observer.row(std::array<Value, 1>{world});
    observer.endRows(true);

    if (given.size() == 1) return {.remarks = {summaryOfOne(given[0], worlds.size())}};
    NoteList remarks;
    noteUnrolledSeeds(given, remarks);
    remarks.say("A blank seed box can roll {} for {} of 48 bits: {} none, {} one, {} two.",
                worlds.empty() ? "no world" : counted(worlds.size(), "world", "worlds"),
                counted(lows.size(), "seed", "seeds"), counted(seedsWith[0], "has", "have"),
                counted(seedsWith[1], "has", "have"), counted(seedsWith[2], "has", "have"));
    return {.remarks = remarks.notes};
}

}  // namespace slime
