// From run directories to the result that a run without one would have printed.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/journal/run_directory.h"
#include "io/text/messages.h"
#include "platform/stop.h"
#include "run/destination.h"

namespace slime {

struct Printed {
    // No unit is missing, and it was not stopped.
    bool isComplete;
    // Such as "24 matches in seeds.csv".
    std::string found;
};

// The rows of the units that are done.
inline Printed printStored(const StoredRun& stored, const Plan& plan, Destination& destination,
                           const Stop& stop) {
    Printer& printer = destination.open(plan);
    printer.expect(stored.total().matches);
    u32 unit = 0;
    for (; unit < plan.units && !stop; ++unit) stored.replay(unit, printer);
    const bool isComplete = unit == plan.units && stored.isWhole();
    return {isComplete, destination.close(isComplete, stored.total().matches)};
}

// Such as "Missing 3 of 40 units: 7 (positions 57 to 64); 12 to 13 (positions 97 to 112).".
inline std::string describeGaps(const StoredRun& stored, const Plan& plan) {
    constexpr size_t kMostNamed = 10;
    const auto isMissing = [&](u32 unit) {
        return unit < plan.units && stored.tallyOf(unit) == nullptr;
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
    return fmt::format("Missing {} of {}: {}.", withCommas(plan.units - stored.unitsDone()),
                       counted(plan.units, "unit", "units"), fmt::join(named, "; "));
}

}  // namespace slime
