// The reference catches a seed that a failing device invents. Only a known case shows one that it
// loses, so a long run solves some now and then.
#pragma once

#include <functional>

#include "core/stopwatch.h"
#include "io/read/pattern_reader.h"
#include "io/text/messages.h"
#include "search/device.h"
#include "tasks/common/recheck.h"

namespace slime {

struct KnownCase {
    Pattern pattern;
    Position at;
    u64 jobs;
    size_t seeds;

    static KnownCase solidBlock() { return {parsePattern("5x5").pattern, {51069, 419124}, 84, 24}; }

    // Its only seed gains by the redraw.
    static KnownCase redrawnBlock() {
        return {parsePattern("4x4").pattern, {1210170, -401013}, 503, 1};
    }

    // As many distinct seeds as there are, and all of them right, can only be the known ones.
    bool isAnsweredBy(const BatchResult& result) const {
        return result.jobs == jobs && result.hits.size() == seeds &&
               std::ranges::adjacent_find(result.hits) == result.hits.end() &&
               std::ranges::all_of(result.hits, [&](const Hit& hit) {
                   return hit.index == 0 && referenceShows(pattern, SlimeRule(), hit.seed, at);
               });
    }
};

class SelfCheck {
public:
    SelfCheck(Device& device, std::function<bool()> passes)
        : device_(device),
          passes_(std::move(passes)),
          secondsBetween_(device.info().secondsBetweenChecks) {}

    // Throws on a wrong answer.
    void runIfDue() {
        if (sinceLast_.ms() < 1000 * secondsBetween_) return;
        if (!passes_()) {
            fail(
                "{} got a known case wrong, so it may have lost seeds before: check it with "
                "`pipeline_bench validate`, and remove this run's journals if it kept any",
                device_.info().device);
        }
        sinceLast_.lapMs();
    }

private:
    Device& device_;
    std::function<bool()> passes_;
    double secondsBetween_;
    Stopwatch sinceLast_;
};

}  // namespace slime
