// The end of the tuned search: from the middles that pass the filters to seeds or counts.
#pragma once

#include "math/redraw.h"
#include "search/solve/job.h"
#include "search/solve/placement.h"

namespace slime {

// Whether a count includes this seed. It goes by first draws, and takes a redrawn one in a
// not-slime cell for not slime. redraw_route.h corrects the difference from the exact rule.
template <class Placed>
HOST_DEVICE bool fitsByFirstDraws(const Placed& placed, u64 seed) {
    for (u32 cell = 0; cell < placed.pattern.cellCount; ++cell) {
        const u32 draw = placed.pattern.rule.firstDraw(seed + placed.term(cell));
        const bool fits = cell < placed.pattern.slimeCount
                              ? draw % 10 == 0
                              : draw % 10 != 0 || draw == kLeastRedrawn;
        if (!fits) return false;
    }
    return true;
}

// One thread's share of one job.
template <class Placed, class Sink>
class TopSearch {
public:
    HOST_DEVICE TopSearch(const Placed& placed, const Job& job, const SearchTarget& target,
                          Sink& sink)
        : placed_(placed), root_(job.root), place_(job.index), target_(target), sink_(sink) {}

    // `window` has been narrowed by the first `fitted` cells.
    HOST_DEVICE void take(u32 middle, AngleWindow window, u32 fitted) {
        if (window.empty() || !target_.keys.contains(root_, middle)) return;
        const PatternView& pattern = placed_.pattern;
        const u64 seed = seedWith(placed_, root_, middle);
        const u32 firstAngle = angleOf(placed_, seed, 0);

        for (u32 cell = fitted; cell < pattern.slimeCount; ++cell) {
            window.keepOnArc(angleOf(placed_, seed, cell) - firstAngle);
            if (window.empty()) return;
        }
        if (target_.goal == Goal::candidates) return sink_.push({searchKey(root_, middle), place_});

        for (u32 cell = pattern.slimeCount; cell < pattern.cellCount; ++cell) {
            const u64 input = seed + placed_.term(cell);
            if (rule().isEven(input)) window.keepOffArc(angleOf(rule(), input) - firstAngle);
            if (window.empty()) return;
        }
        if (target_.goal == Goal::counts)
            count(seed, window.turnsFrom(firstAngle));
        else
            list(seed, window.turnsFrom(firstAngle));
    }

    HOST_DEVICE void finish() {
        if (count_ != 0) sink_.push({smallest_, place_, i32(count_)});
    }

private:
    HOST_DEVICE SlimeRule rule() const { return placed_.pattern.rule; }

    HOST_DEVICE void list(u64 seed, Turns turns) {
        if (turns.count == 0 || sink_.overBudget()) return;
        const auto hitAt = [&](u32 i) {
            return Hit{turnedSeed(rule(), seed, turns.first + i), place_};
        };
        // Without a redraw, the window is exact.
        bool mayRedraw = false;
        for (u32 cell = 0; cell < placed_.pattern.cellCount; ++cell)
            mayRedraw |= isRedrawnAtSomeTop(rule(), seed + placed_.term(cell));
        if (!mayRedraw) return sink_.pushEach(turns.count, hitAt);
        for (u32 i = 0; i < turns.count; ++i)
            if (showsPattern(placed_, hitAt(i).seed)) sink_.push(hitAt(i));
    }

    // The smallest match is sought by turn or by the seed's top bits, whichever has fewer to try.
    HOST_DEVICE void count(u64 seed, Turns turns) {
        count_ += turns.count;
        const u32 usefulTops = u32(smallest_ >> kTopShift) + 1;
        if (turns.count <= usefulTops) {
            for (u32 i = 0; i < turns.count; ++i) offer(turnedSeed(rule(), seed, turns.first + i));
            return;
        }
        for (u32 top = 0; top < usefulTops; ++top) {
            const u32 turn = (top - u32(seed >> kTopShift)) * kTurnsPerTop * rule().topDirection();
            if (turns.contains(turn)) offer(turnedSeed(rule(), seed, turn));
        }
    }

    HOST_DEVICE void offer(u64 seed) {
        if (seed < smallest_ && showsPattern(placed_, seed)) smallest_ = seed;
    }

    Placed placed_;
    u32 root_;
    u32 place_;
    const SearchTarget& target_;
    Sink& sink_;
    u32 count_ = 0;
    u64 smallest_ = kNoSeed;
};

}  // namespace slime
