#include "tasks/solve/solve_printer.h"

#include <utility>

#include "io/text/messages.h"
#include "tasks/recheck.h"

namespace slime {

void refuseForCounts(const ResultStyle& style) {
    if (style.holdsSeeds()) fail("--count lists no seeds, so its --format is csv or jsonl");
    if (style.fullSeeds) fail("--count lists no seeds, so it has no --full-seeds");
}

void refuseForKnownWorlds(const ResultStyle& style) {
    if (style.fullSeeds)
        fail("--full-seeds is for a search over all seeds: see `pipeline_bench worlds`");
}

SolvePrinter::SolvePrinter(const ResultStyle& style, const SolveColumns& columns, Output& output)
    : style_(style),
      counts_(columns.counts),
      formBits_(formBits(columns.formNames.size())),
      output_(output),
      matches_(style, columns, columns.counts ? "x,z,seeds,first_seed" : "seed,x,z", output) {
    if (columns.counts) refuseForCounts(style);
}

void SolvePrinter::expect(u64 matches) const {
    if (style_.listsPlaces() && !counts_) PlaceList::expect(matches);
    if (!style_.holdsSeeds() || matches <= kMaxHeldSeeds) return;
    fail("this format holds at most {} seeds: take csv or jsonl", withCommas(kMaxHeldSeeds));
}

void SolvePrinter::add(const Row& row) {
    const Position at = positionIn(row);
    const std::span<const i64> values = row.numbers.subspan(2);
    if (row.kind == "count")
        return matches_.addCount(at, values[0], values[1] >> formBits_, formIn(values[1]));
    if (at != at_) listWorlds();
    at_ = at;
    std::vector<i64> rolled;
    for (const i64 seed : values) {
        if (!style_.fullSeeds) {
            matches_.add(seed >> formBits_, at, formIn(seed));
            continue;
        }
        rolled.clear();
        appendRolledWorlds(u64(seed >> formBits_), rolled);
        for (const i64 world : rolled) worlds_.emplace_back(world, formIn(seed));
    }
}

void SolvePrinter::listWorlds() {
    std::ranges::sort(worlds_);
    for (const auto& [world, form] : worlds_) matches_.add(world, at_, form);
    worldCount_ += worlds_.size();
    worlds_.clear();
}

void SolvePrinter::flush() {
    listWorlds();
    output_.flush();
}

void SolvePrinter::finish() {
    listWorlds();
    matches_.finish();
}

std::string SolvePrinter::describe(u64 matches) const {
    return counted(matches, "match", "matches") +
           (style_.fullSeeds ? " (" + counted(worldCount_, "world", "worlds") + ")" : "");
}

}  // namespace slime
