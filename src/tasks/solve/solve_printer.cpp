#include "tasks/solve/solve_printer.h"

#include <fmt/format.h>

#include "io/text/messages.h"
#include "tasks/recheck.h"

namespace slime {

void refuseForCounts(const ResultStyle& style) {
    if (style.holdsSeeds()) fail("--count lists no seeds, so its --format is csv or jsonl");
    if (style.fullSeeds) fail("--count lists no seeds, so it has no --worlds");
}

SolvePrinter::SolvePrinter(const ResultStyle& style, bool counts, Output& output)
    : style_(style), output_(output) {
    if (counts) refuseForCounts(style);
    if (style.format == Format::csv) output.add(counts ? "x,z,seeds,first_seed\n" : "seed,x,z\n");
}

void SolvePrinter::expect(u64 matches) const {
    if (!style_.holdsSeeds() || matches <= kMaxHeldSeeds) return;
    fail("this format holds at most {} seeds: take csv or jsonl", withCommas(kMaxHeldSeeds));
}

void SolvePrinter::add(const Row& row) {
    const Position at = positionIn(row);
    const std::span<const i64> values = row.numbers.subspan(2);
    if (row.kind == "count") {
        const char* form = style_.format == Format::csv
                               ? "{},{},{},{}\n"
                               : "{{\"x\":{},\"z\":{},\"seeds\":{},\"first_seed\":{}}}\n";
        return output_.add(fmt::format(fmt::runtime(form), at.x, at.z, values[0], values[1]));
    }
    if (!style_.fullSeeds) return list(at, values);
    if (at != at_) listWorlds();
    at_ = at;
    for (const i64 seed : values) appendRolledWorlds(u64(seed), worlds_);
}

void SolvePrinter::listWorlds() {
    std::ranges::sort(worlds_);
    list(at_, worlds_);
    worldCount_ += worlds_.size();
    worlds_.clear();
}

void SolvePrinter::list(Position at, std::span<const i64> seeds) {
    if (style_.holdsSeeds()) return void(held_.insert(held_.end(), seeds.begin(), seeds.end()));
    const bool isCsv = style_.format == Format::csv;
    const std::string after = isCsv ? fmt::format(",{},{}\n", at.x, at.z)
                                    : fmt::format(",\"x\":{},\"z\":{}}}\n", at.x, at.z);
    for (const i64 seed : seeds) {
        if (!isCsv) output_.add(R"({"seed":)");
        output_.add(fmt::format_int(seed).c_str());
        output_.add(after);
    }
}

void SolvePrinter::flush() {
    listWorlds();
    output_.flush();
}

void SolvePrinter::finish() {
    listWorlds();
    std::ranges::sort(held_);
    held_.erase(std::ranges::unique(held_).begin(), held_.end());
    if (style_.format != Format::json) return writeSeeds(held_, output_);
    output_.add("[");
    for (size_t i = 0; i < held_.size(); ++i)
        output_.add((i == 0 ? "" : ",") + std::to_string(held_[i]));
    output_.write("]\n");
}

std::string SolvePrinter::describe(u64 matches) const {
    return counted(matches, "match", "matches") +
           (style_.fullSeeds ? " (" + counted(worldCount_, "world", "worlds") + ")" : "");
}

}  // namespace slime
