#include "run/merge.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/text/messages.h"
#include "tasks/census/census_rows.h"

namespace slime {
namespace {

std::string rangeText(i64 first, i64 last) {
    return first == last ? std::to_string(first) : fmt::format("{} to {}", first, last);
}

std::string describeGap(const PlanOutline& plan, u32 first, u32 last) {
    std::string meaning = "the redraw";
    if (!plan.isCensus) {
        meaning = "positions " +
                  rangeText(i64(first * plan.positionsPerUnit + 1),
                            i64(std::min((last + 1) * plan.positionsPerUnit, plan.positions)));
    } else if (!plan.isRedrawUnit(first)) {
        meaning = fmt::format("x = {}, and every 65,536 on",
                              rangeText(i64{plan.firstX} + first, i64{plan.firstX} + last));
    }
    return fmt::format("{} ({})", rangeText(first, last), meaning);
}

}  // namespace

bool writeResult(const StoredRun& stored, ResultWriter& writer, const std::atomic<bool>& stop) {
    writer.refuseToHold(stored.total().matches);
    const PlanOutline& plan = stored.manifest().plan;
    CensusRows unordered;
    u32 unit = 0;
    for (; unit < plan.units && !stop; ++unit)
        stored.replay(unit, plan.isCensus ? static_cast<RowSink&>(unordered) : writer);
    unordered.writeTo(writer);
    writer.finish();
    return unit == plan.units;
}

std::string describeGaps(const StoredRun& stored) {
    constexpr size_t kMostNamed = 10;
    const PlanOutline& plan = stored.manifest().plan;
    const auto isMissing = [&](u32 unit) {
        return unit < plan.units && stored.tallyOf(unit) == nullptr;
    };
    std::vector<std::string> named;
    u64 gaps = 0;
    for (u32 unit = 0; unit < plan.units; ++unit) {
        if (!isMissing(unit)) continue;
        const u32 first = unit;
        while (isMissing(unit + 1) && plan.isRedrawUnit(unit + 1) == plan.isRedrawUnit(first))
            ++unit;
        if (++gaps <= kMostNamed) named.push_back(describeGap(plan, first, unit));
    }
    if (gaps > kMostNamed)
        named.push_back("and " + counted(gaps - kMostNamed, "more gap", "more gaps"));
    return fmt::format("Missing {} of {}: {}.", withCommas(plan.units - stored.unitsDone()),
                       counted(plan.units, "unit", "units"), fmt::join(named, "; "));
}

}  // namespace slime
