#include "run/merge.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/text/messages.h"

namespace slime {

Printed printStored(const StoredRun& stored, const Plan& plan, Destination& destination,
                    const Stop& stop) {
    Printer& printer = destination.open(plan);
    printer.expect(stored.total().matches);
    u32 unit = 0;
    for (; unit < plan.units && !stop; ++unit) stored.replay(unit, printer);
    const bool isComplete = unit == plan.units && stored.isWhole();
    return {isComplete, destination.close(isComplete, stored.total().matches)};
}

std::string describeGaps(const StoredRun& stored, const Plan& plan) {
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
