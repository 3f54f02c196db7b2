#include "tasks/verify/claims.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "io/read/drawings.h"
#include "io/text/messages.h"

namespace slime {
namespace {

std::optional<DrawnPattern> patternNamed(std::string_view text) {
    try {
        return parsePattern(text);
    } catch (const std::runtime_error&) {
        return std::nullopt;
    }
}

}  // namespace

std::string Claims::name() const {
    return patterns.size() == 1 ? patterns[0].name()
                                : fmt::format("their {} patterns", withCommas(patterns.size()));
}

Claims claimsOf(const PositionList& list, const DrawnPattern& usual, bool wasAskedFor) {
    if (list.rowsOfPattern.empty() && list.notSlimeRows.empty()) return {{usual}};
    std::vector<DrawnPattern> named = {usual};
    std::vector<u32> namedByRow(list.lines.size());
    const auto claim = [&](const DrawnPattern& drawn, std::span<const size_t> rows) {
        named.push_back(drawn);
        for (const size_t row : rows) namedByRow[row] = u32(named.size() - 1);
    };
    const std::vector<std::string> forms = formsOf(usual, true, true).names();
    u64 overruled = 0;
    for (const auto& [text, rows] : list.rowsOfPattern) {
        const std::optional<DrawnPattern> drawn = patternNamed(text);
        if (drawn && (!wasAskedFor ||
                      std::ranges::count(forms, fmt::to_string(fmt::join(drawn->rows, "/"))) != 0))
            claim(*drawn, rows);
        else
            overruled += rows.size();
    }
    claim(parsePattern("."), list.notSlimeRows);

    Claims claims;
    std::map<std::string_view, u32> numberOf;
    for (const u32 each : namedByRow) {
        const auto [entry, isNew] = numberOf.try_emplace(named[each].text, u32(numberOf.size()));
        if (isNew) claims.patterns.push_back(named[each]);
        claims.patternOfRow.push_back(entry->second);
    }
    if (overruled != 0) {
        claims.notes.push_back(
            fmt::format("{} checked for {}, which the pattern column does not name there",
                        counted(overruled, "row is", "rows are"), usual.name()));
    }
    return claims;
}

}  // namespace slime
