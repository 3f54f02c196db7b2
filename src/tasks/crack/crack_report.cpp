#include "tasks/crack/crack_report.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "io/text/messages.h"
#include "io/text/seeds.h"
#include "tasks/common/recheck.h"
#include "tasks/crack/crack_advice.h"
#include "tasks/crack/suggestions.h"

namespace slime {
namespace {

constexpr size_t kShortList = 20;

std::string listed(std::span<const reference::Chunk> chunks, std::string_view kind) {
    std::string text = chunks.empty() ? "" : fmt::format(" {}", kind);
    for (const auto [x, z] : chunks) text += fmt::format(" {},{}", x, z);
    return text;
}

// What the reference says of the listed seeds.
struct Rejections {
    // For each seed, the observations that it contradicts.
    std::vector<u32> errors;
    std::map<u32, u64> seedsWithErrors;
    // By whether it was listed as slime, x and z: how many of the seeds with the fewest errors
    // reject a chunk.
    std::map<std::tuple<bool, i32, i32>, u64> byLikeliest;
};

Rejections recheck(const CrackCase& asked, std::span<const i64> seeds, Observer& observer) {
    const Observations& seen = asked.observed.seen;
    reference::Observation chunks = observationOf(seen, asked.rule);
    const bool namesEach = seeds.size() <= kShortList || asked.namesEveryRejection;
    Rejections all;
    for (const i64 seed : seeds) {
        if (asked.world) chunks.slimeSeed = i32(seed);
        const reference::Observation wrong = chunks.wrongIn(u64(asked.world.value_or(seed)));
        if (wrong.slime.size() > seen.slime.errors || wrong.notSlime.size() > seen.notSlime.errors)
            fail("the reference rejects seed {}: the device or this program is at fault", seed);
        const auto errors = u32(wrong.slime.size() + wrong.notSlime.size());
        all.errors.push_back(errors);
        const bool isFirstWithSoMany = ++all.seedsWithErrors[errors] == 1;
        if (errors == all.seedsWithErrors.begin()->first) {
            if (isFirstWithSoMany) all.byLikeliest.clear();
            for (const auto [x, z] : wrong.slime) ++all.byLikeliest[{true, x, z}];
            for (const auto [x, z] : wrong.notSlime) ++all.byLikeliest[{false, x, z}];
        }
        if (errors != 0 && namesEach)
            observer.say("{} rejects{}{}", seed, listed(wrong.slime, "slime"),
                         listed(wrong.notSlime, "not-slime"));
    }
    return all;
}

void noteRejections(const ObservationFile& observed, const Rejections& rejections,
                    Observer& observer) {
    const auto& tally = rejections.seedsWithErrors;
    if (tally.empty() || tally.rbegin()->first == 0) return;
    std::vector<std::string> parts;
    parts.reserve(tally.size());
    for (const auto& [errors, seeds] : tally)
        parts.push_back(fmt::format("{} {}", counted(seeds, "rejects", "reject"),
                                    counted(errors, "chunk", "chunks")));
    observer.say("Of these, {}. Those that reject the fewest are the likeliest.",
                 fmt::join(parts, ", "));

    std::vector<std::pair<std::tuple<bool, i32, i32>, u64>> suspects(rejections.byLikeliest.begin(),
                                                                     rejections.byLikeliest.end());
    std::ranges::sort(suspects, {}, [](const auto& suspect) {
        return std::pair(~suspect.second, suspect.first);
    });
    const u64 likeliest = tally.begin()->second;
    for (const auto& [chunk, seeds] :
         std::span(suspects).first(std::min(suspects.size(), kShortList))) {
        const auto [wasSlime, x, z] = chunk;
        observer.say("{} is {}slime in {} of the likeliest.", observed.nameOf({x, z}),
                     wasSlime ? "not " : "", seeds == likeliest ? "each" : withCommas(seeds));
    }
    if (suspects.size() > kShortList)
        observer.say("So with {} more.", counted(suspects.size() - kShortList, "chunk", "chunks"));
}

// One seed in 65,536 is a 32-bit number by chance.
void noteLikelySeeds(std::span<const u64> fits, Observer& observer) {
    constexpr size_t kMostNamed = 3;
    constexpr size_t kFewFits = 5000;
    std::vector<i64> small;
    for (const u64 low : fits)
        if ((signExtend(u32(low)) & kSeedMask) == low) small.push_back(i32(low));
    if (small.empty() || small.size() > kMostNamed) return;
    observer.say(
        "The seed is {} {}: a text or a short typed number gives a 32-bit seed, and chance seldom "
        "does.",
        fits.size() <= kFewFits ? "almost surely" : "perhaps", fmt::join(small, " or "));
}

void noteAnswer(const CrackCase& asked, const CrackOutcome& outcome, Observer& observer) {
    if (outcome.withHash && outcome.withHash->seeds.size() == 1)
        observer.say("The seed is {}: it has the hash.", i64(outcome.withHash->seeds.front()));
    else if (outcome.namedWorld)
        observer.say("The seed is {}: it has the file's worldSeedHash.", *outcome.namedWorld);
    else if (!outcome.withHash && !asked.candidates && !asked.world)
        noteLikelySeeds(outcome.fits.seeds, observer);
}

// Returns what the summary says of them.
std::string listSuggestions(const CrackCase& asked, std::span<const i64> seeds, ResultSink& rows,
                            const Stop& stop) {
    const std::vector<Position> chunks =
        suggestChunks(asked.observed.seen, asked.rule, std::vector<u64>(seeds.begin(), seeds.end()),
                      asked.suggestions, stop);
    for (const auto [x, z] : chunks) rows.row(std::array<Value, 2>{x, z});
    if (stop) return "";
    if (seeds.size() < 2) return "There are no seeds to tell apart.";
    if (chunks.empty())
        return fmt::format("No chunk within {} of an observed one tells these seeds apart.",
                           kSuggestionReach);
    return fmt::format(
        "Look at the {} listed. Add those that are slime to your file, and the others to one for "
        "--not-slime.",
        counted(chunks.size(), "chunk", "chunks"));
}

}  // namespace

ResultHeading crackHeading(const CrackCase& asked) {
    using enum ColumnType;
    using enum ResultHeading::Seeds;
    if (asked.suggestions != 0) return {{{"x", chunk}, {"z", chunk}}, meaningless, {}, "--suggest"};
    return {{{asked.world ? "slime_seed" : "seed", seed}, {"errors", count}},
            distinct,
            {},
            "crack",
            !asked.fullSeeds && !asked.hashedSeed && !asked.candidates};
}

Answer reportCrack(const CrackCase& asked, const CrackOutcome& outcome, Observer& observer,
                   const Stop& stop) {
    const bool rolls = asked.fullSeeds;
    std::vector<i64> seeds;
    for (const u64 seed : outcome.last().seeds)
        rolls ? appendRolledWorlds(seed & kSeedMask, seeds) : seeds.push_back(i64(seed));
    if (rolls) {
        std::ranges::sort(seeds);
        seeds.erase(std::ranges::unique(seeds).begin(), seeds.end());
    }
    const Rejections rejections = recheck(asked, seeds, observer);
    std::string onSuggestions;
    observer.beginRows(0);
    if (asked.suggestions != 0)
        onSuggestions = listSuggestions(asked, seeds, observer, stop);
    else
        for (size_t i = 0; i < seeds.size(); ++i)
            observer.row(std::array<Value, 2>{seeds[i], rejections.errors[i]});
    const bool isComplete = outcome.isComplete() && (asked.suggestions == 0 || !stop);
    observer.endRows(isComplete);

    noteAnswer(asked, outcome, observer);
    const size_t fits = outcome.fits.seeds.size();
    std::string found = counted(fits, asked.noun(), fmt::format("{}s", asked.noun()));
    if (rolls)
        found += " with " + counted(seeds.size(), "world", "worlds") + " that the game can roll";
    if (outcome.withHash)
        found += " with " + counted(seeds.size(), "world", "worlds") + " of that hash";
    std::string ending = "complete";
    if (!isComplete)
        ending = fmt::format("incomplete: {}, and more may exist",
                             fits > kMaxCrackedSeeds ? "reached the limit" : "interrupted");
    NoteList remarks;
    remarks.say("Chance alone would give {}.", roughly(seedsByChance(asked)));
    noteRejections(asked.observed, rejections, remarks);
    if (!onSuggestions.empty()) remarks.note(onSuggestions);
    if (isComplete && !outcome.namedWorld) noteNextSteps(asked, fits, seeds.size(), remarks);
    const std::string searched = fmt::format(
        "Searched with {}{} {}", describe(asked.observed.seen),
        asked.world ? fmt::format(" in the world of seed {}", *asked.world) : remarkOn(asked.rule),
        outcome.means);
    return {isComplete, Summary{searched, found, ending}, remarks.notes};
}

}  // namespace slime
