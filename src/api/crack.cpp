// From a CrackRequest to its seeds.
#include <algorithm>
#include <iterator>

#include "api/checks.h"
#include "api/handlers.h"
#include "core/repeats.h"
#include "tasks/crack/crack_advice.h"
#include "tasks/crack/crack_report.h"
#include "tasks/crack/seed_hash.h"
#include "tasks/crack/slime_seeds.h"

namespace slime {
namespace {

std::pair<i32, i32> chunkOrder(Position chunk) { return {chunk.x, chunk.z}; }

void sortAndDropRepeats(std::vector<Position>& chunks, std::string_view kind, Observer& observer) {
    std::ranges::sort(chunks, {}, chunkOrder);
    const auto repeats = std::ranges::unique(chunks);
    if (repeats.empty()) return;
    observer.say("Note: each {} chunk counts once, so {} dropped.", kind,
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
void addSurveyedBox(const Area::Between& box, Observations& seen) {
    const Position one = chunkOf(box.corner);
    const Position other = chunkOf(box.opposite);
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

void refuseContradictions(const CrackRequest& request) {
    requireJava(request.rule, "so there is no seed to find from them");
    if (request.hashedSeed && request.fullSeeds)
        fail("--hashed-seed gives full seeds already: leave out --full-seeds");
    if (request.hashedSeed && request.suggestions) fail("--suggest excludes --hashed-seed");
    if (request.world && (request.hashedSeed || request.fullSeeds || request.suggestions ||
                          request.candidates || request.rule != SlimeRule()))
        fail(
            "with --seed, this finds the slime seed, and takes none of --slime-seed, "
            "--candidates, --hashed-seed, --full-seeds and --suggest");
}

CrackCase caseOf(CrackRequest request, Observer& observer) {
    constexpr i64 kMostSuggestions = 1000;
    refuseContradictions(request);
    Observations& seen = request.observed.seen;
    if (request.errors || request.findsErrors)
        seen.slime.errors =
            u32(within("--errors", request.errors.value_or(0), 0, kMaxObservationErrors));
    if (request.notSlimeErrors)
        seen.notSlime.errors =
            u32(within("--not-slime-errors", *request.notSlimeErrors, 0, kMaxObservationErrors));
    sortAndDropRepeats(seen.slime.chunks, "slime", observer);
    sortAndDropRepeats(seen.notSlime.chunks, "not-slime", observer);
    if (request.surveyed) addSurveyedBox(*request.surveyed, seen);
    settleContradictions(seen, request.findsErrors);
    if (areOfBedrock(seen))
        observer.note(
            "Note: these are slime chunks of Bedrock edition, which are the same in every world, "
            "and so tell nothing of a seed. `show --edition bedrock` draws the others.");
    if (request.candidates) dropRepeats(*request.candidates);
    return {std::move(request.observed),
            request.rule,
            request.units,
            request.fullSeeds,
            request.findsErrors,
            request.surveyed.has_value(),
            std::move(request.candidates),
            request.hashedSeed,
            request.suggestions
                ? u64(within("--suggest", *request.suggestions, 1, kMostSuggestions))
                : 0,
            request.namesEveryRejection,
            request.world};
}

struct Cracker {
    // With the errors that the case allows now. No device starts for a search that is refused.
    CrackOutcome findSeeds() const {
        const Observations& seen = asked.observed.seen;
        CrackOutcome outcome{};
        if (!asked.candidates) refuseIfTooManyFit(asked);
        if (asked.world) {
            outcome.fits = slimeSeedsOf(u64(*asked.world), seen, context.threads(), observer, stop);
            outcome.means = "on the CPU";
        } else if (asked.candidates) {
            outcome.fits = fitsAmong(*asked.candidates, seen, asked.rule, stop);
            outcome.means = "among " + counted(asked.candidates->size(), "candidate", "candidates");
        } else {
            const CrackPlan plan = choosePlan(seen);
            const CrackQuery query{seen, plan.cover, pipelineWith(kernels, false), asked.rule};
            const bool isQuick = context.cpuWillDo(plan.coreSeconds, kernels);
            const Devices devices = context.devices(
                isQuick ? DevicesWanted::cpu : DevicesWanted::oneDevice, kernels, observer);
            outcome.fits = crack(*devices.front(), query, observer, stop);
            outcome.means = "on " + devices.front()->info().device;
        }
        if (asked.hashedSeed)
            outcome.withHash = seedsWithHash(outcome.fits.seeds, *asked.hashedSeed,
                                             context.threads(), observer, stop);
        return outcome;
    }

    CrackOutcome findSeedsAndErrors() const {
        for (ObservedChunks& slime = asked.observed.seen.slime;; ++slime.errors) {
            if (asked.findsErrors && slime.errors != 0) refuseIfChanceFits(asked);
            CrackOutcome outcome = findSeeds();
            const bool mayAllowMore =
                slime.errors < std::min<u64>(slime.chunks.size(), kMaxObservationErrors);
            if (!asked.findsErrors || !mayAllowMore || !outcome.isComplete() ||
                !outcome.last().seeds.empty())
                return outcome;
            if (!asked.candidates)
                observer.say("No {} fits with {}.", asked.noun(),
                             counted(slime.errors, "error", "errors"));
        }
    }

    CrackCase& asked;
    const Kernels& kernels;
    Context& context;
    Observer& observer;
    Stop& stop;
};

}  // namespace

Answer answerTo(CrackRequest request, Context& context, Observer& asker, Stop& stop) {
    CompletingObserver observer(asker, Additions::of(request.units == Units::blocks, request.rule));
    const Kernels kernels = request.kernels;
    CrackCase asked = caseOf(std::move(request), observer);
    observer.columns(crackHeading(asked));
    CrackOutcome outcome = Cracker{asked, kernels, context, observer, stop}.findSeedsAndErrors();
    const std::optional<i64> hash = asked.observed.hashedSeed;
    const bool looksUpHash =
        hash && !asked.hashedSeed && !asked.world && !outcome.fits.seeds.empty();
    if (looksUpHash)
        outcome.namedWorld =
            likelySeedWithHash(outcome.fits.seeds, *hash, context.threads(), observer, stop);
    Answer answer = reportCrack(asked, outcome, observer, stop);
    if (looksUpHash && !outcome.namedWorld)
        answer.remarks.push_back(fmt::format(
            "No seed that was tried has the file's worldSeedHash. --hashed-seed={} tries them all.",
            *hash));
    return answer;
}

}  // namespace slime
