#include "tasks/crack/crack_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "io/text/messages.h"
#include "io/write/seed_list.h"
#include "tasks/recheck.h"

namespace slime {
namespace {

constexpr double kMostChanceFits = 1e6;
// About a day on one core, and minutes on a GPU.
constexpr double kMostCoreSeconds = 1e5;
constexpr size_t kManyRelatedSeeds = 1000;

std::string describe(const ObservedChunks& observed, std::string_view kind) {
    const size_t count = observed.chunks.size();
    return fmt::format(
        "{} {} chunk{}{}", withCommas(count), kind, count == 1 ? "" : "s",
        observed.errors == 0 ? "" : fmt::format(" (up to {} wrong)", observed.errors));
}

std::string describe(const Observations& seen) {
    return describe(seen.slime, "slime") +
           (seen.notSlime.chunks.empty() ? "" : " and " + describe(seen.notSlime, "not-slime"));
}

std::string moreSlimeChunks(u64 count) {
    return counted(count, "more slime chunk", "more slime chunks");
}

std::string listed(std::span<const reference::Chunk> chunks, std::string_view kind) {
    std::string text = chunks.empty() ? "" : fmt::format(" {}", kind);
    for (const auto [x, z] : chunks) text += fmt::format(" {},{}", x, z);
    return text;
}

// How many seeds reject how many chunks.
using RejectionTally = std::map<size_t, u64>;

RejectionTally recheckAndName(const Observations& seen, SlimeRule rule,
                              std::span<const i64> seeds) {
    const reference::Observation chunks = observationOf(seen, rule);
    RejectionTally tally;
    for (const i64 seed : seeds) {
        const reference::Observation wrong = chunks.wrongIn(u64(seed));
        if (wrong.slime.size() > seen.slime.errors || wrong.notSlime.size() > seen.notSlime.errors)
            fail("the reference rejects seed {}: the device or this program is at fault", seed);
        const size_t rejected = wrong.slime.size() + wrong.notSlime.size();
        ++tally[rejected];
        if (rejected == 0) continue;
        note("{} rejects{}{}", seed, listed(wrong.slime, "slime"),
             listed(wrong.notSlime, "not-slime"));
    }
    return tally;
}

void noteTally(const RejectionTally& tally) {
    if (tally.empty() || tally.rbegin()->first == 0) return;
    std::vector<std::string> parts;
    for (const auto& [rejected, seeds] : tally) {
        parts.push_back(fmt::format("{} {}", counted(seeds, "rejects", "reject"),
                                    counted(rejected, "chunk", "chunks")));
    }
    note("Of these, {}. Those that reject the fewest are the likeliest.", fmt::join(parts, ", "));
}

void noteLikelyCauses() {
    noteTable(
        "No seed fits. The likely causes:\n"
        "  - The coordinates are blocks, and not chunks: see --blocks.\n"
        "  - An observation is wrong: allow for more with --errors or --not-slime-errors.\n"
        "  - The world is Bedrock edition, where the seed plays no part in slime chunks.\n"
        "  - A Spigot or Paper server has changed the constant 987234911.\n");
}

void noteNextSteps(const ObservationFile& observed, size_t seeds, size_t listedSeeds,
                   bool asWorlds) {
    if (seeds == 0) return noteLikelyCauses();
    if (asWorlds && (listedSeeds == 0 || observed.seedWasTyped)) {
        note("{}: leave out --full-seeds to see the 48-bit seeds.",
             observed.seedWasTyped ? "The file says that the seed was not rolled"
                                   : "So the seed was typed in");
    }
    if (listedSeeds < 2) return;
    if (const u64 lacking = slimeChunksLacking(observed.seen, 1); lacking != 0) {
        note("With so few chunks many seeds fit by chance: look for about {}.",
             moreSlimeChunks(lacking));
    } else if (seeds > kManyRelatedSeeds) {
        note(
            "Chunks near the origin or near each other leave many seeds: add some from 100 chunks "
            "away or more.");
    }
    note(
        "Several dozen seeds are the usual result of slime chunks alone, since related seeds share "
        "most of theirs. Chunks known not to be slime (--not-slime FILE) narrow them down.{}",
        asWorlds || observed.seedWasTyped ? ""
                                          : " If the world was made with a blank seed box, "
                                            "--full-seeds lists the full seeds that it "
                                            "can have.");
}

}  // namespace

Cover chooseCover(const Observations& seen) {
    if (const double fits = chanceFits(seen); fits > kMostChanceFits) {
        fail(
            "about {} seeds fit {}, which is too many to list: find about {} (a list "
            "takes at least "
            "{})",
            roughly(fits), describe(seen), moreSlimeChunks(slimeChunksLacking(seen, 1)),
            withCommas(slimeChunksLacking(seen, kMostChanceFits)));
    }
    for (u64 more = 0;; more += 1 + more / 8) {
        const std::optional<CrackPlan> plan = planCrack(seen, more);
        if (!plan || plan->coreSeconds > kMostCoreSeconds) continue;
        if (more == 0) return plan->cover;
        fail("a search from {} would take too long: find about {}, or allow fewer errors",
             describe(seen), moreSlimeChunks(more));
    }
}

void reportCrack(const ObservationFile& observed, SlimeRule rule, const Cracked& cracked,
                 bool asWorlds, std::string_view device, Output& output) {
    std::vector<i64> seeds;
    for (const u64 seed : cracked.seeds)
        asWorlds ? appendRolledWorlds(seed, seeds) : seeds.push_back(i64(seed));
    std::ranges::sort(seeds);
    const RejectionTally tally = recheckAndName(observed.seen, rule, seeds);
    writeSeeds(seeds, Format::seeds, output);

    std::string outcome = "complete";
    if (!cracked.isComplete) {
        outcome = fmt::format(
            "incomplete: {}, and more may exist",
            cracked.seeds.size() > kMaxCrackedSeeds ? "reached the limit" : "interrupted");
    }
    note("Searched with {} on {}: {}{}, {}.", describe(observed.seen), device,
         counted(cracked.seeds.size(), "seed", "seeds"),
         asWorlds ? " with " + counted(seeds.size(), "world", "worlds") + " that the game can roll"
                  : "",
         outcome);
    noteTally(tally);
    if (cracked.isComplete) noteNextSteps(observed, cracked.seeds.size(), seeds.size(), asWorlds);
}

}  // namespace slime
