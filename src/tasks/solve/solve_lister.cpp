#include "tasks/solve/solve_lister.h"

#include <utility>

#include "io/text/messages.h"
#include "tasks/common/recheck.h"

namespace slime {

void SolveLister::add(const Row& row) {
    const Position at = positionIn(row);
    const std::span<const i64> values = row.numbers.subspan(2);
    if (row.kind == "count")
        return columns_.addCount(rows_, at, values[0], values[1] >> formBits_, formIn(values[1]));
    if (at != at_) listWorlds();
    at_ = at;
    std::vector<i64> rolled;
    for (const i64 seed : values) {
        if (!fullSeeds_) {
            columns_.addMatch(rows_, seed >> formBits_, at, formIn(seed));
            continue;
        }
        rolled.clear();
        appendRolledWorlds(u64(seed >> formBits_), rolled);
        for (const i64 world : rolled) worlds_.emplace_back(world, formIn(seed));
    }
}

void SolveLister::listWorlds() {
    std::ranges::sort(worlds_);
    for (const auto& [world, form] : worlds_) columns_.addMatch(rows_, world, at_, form);
    worldCount_ += worlds_.size();
    worlds_.clear();
}

void SolveLister::flush() {
    listWorlds();
    rows_.flush();
}

std::string SolveLister::describe(u64 matches) const {
    return counted(matches, "match", "matches") +
           (fullSeeds_ ? " (" + counted(worldCount_, "world", "worlds") + ")" : "");
}

}  // namespace slime
