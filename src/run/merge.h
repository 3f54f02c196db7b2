// From run directories to the result that a run without one would have given.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/stop.h"
#include "io/text/messages.h"
#include "run/run_status.h"

namespace slime {

struct Listed {
    bool isComplete;
    u64 matches;
    // Such as "24 matches".
    std::string found;
};

inline Listed endListing(const Plan& plan, Lister& lister, Observer& observer, bool isWhole,
                         u64 matches) {
    lister.finish();
    observer.endRows(isWhole || plan.isOpenEnded);
    lister.remark(observer);
    const u64 kept = lister.keptOf(matches);
    return {isWhole && !plan.isOpenEnded, kept, lister.describe(kept)};
}

// The rows of the units that are done.
inline Listed listStored(const StoredRun& stored, const Plan& plan, bool fullSeeds,
                         Observer& observer, const Stop& stop) {
    const Coverage coverage(stored, plan);
    const std::unique_ptr<Lister> lister = plan.lister(fullSeeds, observer);
    observer.beginRows(lister->rowsFor(stored.total().matches));
    u32 unit = 0;
    for (; unit < coverage.needed && (!stop || plan.isOpenEnded); ++unit)
        stored.replay(unit, *lister);
    return endListing(plan, *lister, observer, unit == coverage.needed && coverage.isWhole(),
                      stored.total().matches);
}

// Such as "Missing 3 of 40 units: 7 (positions 57 to 64); 12 to 13 (positions 97 to 112).".
inline std::string describeGaps(const StoredRun& stored, const Plan& plan) {
    constexpr size_t kMostNamed = 10;
    const Coverage coverage(stored, plan);
    const auto isMissing = [&](u32 unit) {
        return unit < coverage.needed && stored.tallyOf(unit) == nullptr;
    };
    std::vector<std::string> named;
    u64 gaps = 0;
    for (u32 unit = 0; unit < plan.units; ++unit) {
        if (!isMissing(unit)) continue;
        const u32 first = unit;
        while (isMissing(unit + 1) && plan.kindOf(unit + 1) == plan.kindOf(first)) ++unit;
        if (++gaps <= kMostNamed)
            named.push_back(
                fmt::format("{} ({})", rangeText(first, unit), plan.describe(first, unit)));
    }
    if (gaps > kMostNamed)
        named.push_back("and " + counted(gaps - kMostNamed, "more gap", "more gaps"));
    return fmt::format("Missing {} of {}: {}.", withCommas(coverage.needed - coverage.done),
                       counted(coverage.needed, "unit", "units"), fmt::join(named, "; "));
}

}  // namespace slime
