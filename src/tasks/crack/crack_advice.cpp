#include "tasks/crack/crack_advice.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "io/text/messages.h"

namespace slime {
namespace {

constexpr double kMostChanceFits = 1e6;
// About a day on one core, and minutes on a GPU.
constexpr double kMostCoreSeconds = 1e5;

std::string describe(const ObservedChunks& observed, std::string_view kind) {
    const size_t count = observed.chunks.size();
    return fmt::format(
        "{} {} chunk{}{}", withCommas(count), kind, count == 1 ? "" : "s",
        observed.errors == 0 ? "" : fmt::format(" (up to {} wrong)", observed.errors));
}

std::string moreSlimeChunks(u64 count) {
    return counted(count, "more slime chunk", "more slime chunks");
}

std::vector<std::string> likelyCauses(const CrackCase& asked) {
    std::vector<std::string> causes;
    const auto add = [&](std::string_view cause) { causes.emplace_back(cause); };
    if (areOfBedrock(asked.observed.seen)) return {"The world is Bedrock edition"};
    if (asked.world) add("The world has another seed");
    if (asked.candidates) add("The world's seed is not among the candidates");
    add(asked.units == Units::blocks ? "The coordinates are chunks, and not blocks"
                                     : "The coordinates are blocks, and not chunks: see --blocks");
    if (!asked.findsErrors) add("A chunk is not slime after all: --errors auto allows for that");
    if (!asked.observed.seen.notSlime.chunks.empty())
        add(fmt::format("A slime chunk {}: allow for that with --not-slime-errors",
                        asked.hasSurvey ? "in the surveyed box was missed" : "was taken for none"));
    if (!asked.world)
        add(asked.rule == SlimeRule()
                ? "A Spigot or Paper server has its own seed-slime: give it with --slime-seed, or "
                  "find it with --seed"
                : "The slime seed is not the server's");
    add("The server has replaced the game's rule, as Leaf's secure-seed does, and Paper's "
        "all-chunks-are-slime-chunks");
    return causes;
}

void noteLikelyCauses(const CrackCase& asked, Observer& observer) {
    observer.say("No {} fits. The likely causes:", asked.noun());
    for (const std::string& cause : likelyCauses(asked)) observer.say("  - {}.", cause);
}

bool liesCloseTogether(std::span<const Position> chunks) {
    constexpr i64 kClose = 100;
    return std::ranges::all_of(chunks, [&](Position chunk) {
        return std::max(std::abs(i64{chunk.x} - chunks[0].x),
                        std::abs(i64{chunk.z} - chunks[0].z)) < kClose;
    });
}

void noteWhySeveral(const CrackCase& asked, size_t fits, Observer& observer) {
    constexpr size_t kManyRelatedSeeds = 1000;
    const Observations& seen = asked.observed.seen;
    if (asked.candidates) return;
    if (const u64 lacking = slimeChunksLacking(seen, 1); lacking != 0)
        return observer.say("With so few chunks many seeds fit by chance: look for about {}.",
                            moreSlimeChunks(lacking));
    observer.say("Related seeds share most of their slime chunks, so more than one is usual.");
    if (fits > kManyRelatedSeeds && liesCloseTogether(seen.slime.chunks))
        observer.say(
            "Chunks that lie this close together leave many: add some from 100 chunks away or "
            "more.");
}

// A wrong one that fits shares its even draws with the right one, and so a fifth of its slime
// chunks.
void noteOnSlimeSeeds(const CrackCase& asked, size_t fits, Observer& observer) {
    constexpr double kFewEnough = 0.01;
    const auto forRelated =
        u64(std::ceil(std::log(std::max(double(fits - 1) / kFewEnough, 1.0)) / std::log(5)));
    const u64 more =
        std::max(forRelated, slimeChunksLacking(asked.observed.seen, kFewEnough / asked.share()));
    if (more == 0) return observer.say("It is the only one, so give it with --slime-seed.");
    observer.say("{}About {} would settle it.", fits == 1 ? "It may fit by chance. " : "",
                 moreSlimeChunks(more));
}

}  // namespace

std::string describe(const Observations& seen) {
    return describe(seen.slime, "slime") +
           (seen.notSlime.chunks.empty() ? "" : " and " + describe(seen.notSlime, "not-slime"));
}

void refuseIfTooManyFit(const CrackCase& asked) {
    const Observations& seen = asked.observed.seen;
    const double share = asked.share();
    if (chanceFits(seen) * share <= kMostChanceFits) return;
    fail(
        "about {} {}s fit {}, which is too many to list: find about {} (a list takes at least {} "
        "more)",
        roughly(chanceFits(seen) * share), asked.noun(), describe(seen),
        moreSlimeChunks(slimeChunksLacking(seen, 1 / share)),
        withCommas(slimeChunksLacking(seen, kMostChanceFits / share)));
}

CrackPlan choosePlan(const Observations& seen) {
    for (u64 more = 0;; more += 1 + more / 8) {
        const std::optional<CrackPlan> plan = planCrack(seen, more);
        if (!plan || plan->coreSeconds > kMostCoreSeconds) continue;
        if (more == 0) return *plan;
        fail("a search from {} would take too long: find about {}, or allow fewer errors",
             describe(seen), moreSlimeChunks(more));
    }
}

double seedsByChance(const CrackCase& asked) {
    constexpr double kChanceOfHash = 0x1p-48;
    const double share =
        asked.candidates ? double(asked.candidates->size()) / double(kSeedMask) : asked.share();
    return chanceFits(asked.observed.seen) * share * (asked.hashedSeed ? kChanceOfHash : 1);
}

void refuseIfChanceFits(const CrackCase& asked) {
    const Observations& seen = asked.observed.seen;
    if (seedsByChance(asked) < 1) return;
    fail(
        "no {} fits with fewer than {}, and with that many, chance alone would give {}. The "
        "likely causes: {}. Or more chunks are wrong: find about {}",
        asked.noun(), counted(seen.slime.errors, "error", "errors"), roughly(seedsByChance(asked)),
        fmt::join(likelyCauses(asked), ". "),
        moreSlimeChunks(slimeChunksLacking(seen, 1 / asked.share())));
}

void noteNextSteps(const CrackCase& asked, size_t fits, size_t listed, Observer& observer) {
    if (fits == 0) return noteLikelyCauses(asked, observer);
    if (asked.world) return noteOnSlimeSeeds(asked, fits, observer);
    if (asked.hashedSeed) {
        if (listed == 0)
            observer.say("None has that hash. Check it, or allow for a wrong chunk with --errors.");
        return;
    }
    const bool wasTyped = asked.observed.seedWasTyped;
    if (asked.fullSeeds && (listed == 0 || wasTyped)) {
        observer.say(
            "{}: leave out --full-seeds to see the 48-bit seeds.",
            wasTyped ? "The file says that the seed was not rolled" : "So the seed was typed in");
    }
    if (listed < 2 || fits < 2 || asked.suggestions != 0) return;
    noteWhySeveral(asked, fits, observer);
    observer.say(
        "--suggest 10 names the chunks to look at next. List those that are not slime in a file "
        "for --not-slime.");
    if (!asked.fullSeeds && !wasTyped && !asked.candidates)
        observer.say(
            "If the seed box was left blank, --full-seeds lists the full seeds that the world can "
            "have.");
}

}  // namespace slime
