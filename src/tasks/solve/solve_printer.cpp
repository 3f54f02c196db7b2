#include "tasks/solve/solve_printer.h"

#include <sstream>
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

std::vector<std::string> formNamesIn(const Manifest& manifest) {
    std::istringstream words(manifest.has("forms") ? manifest.get<std::string>("forms") : "");
    return {std::istream_iterator<std::string>(words), {}};
}

std::string MatchWriter::header(std::string_view columns) const {
    return fmt::format("{}{}\n", columns, formNames_.empty() ? "" : ",pattern");
}

std::string MatchWriter::endOfRow(u32 form) const {
    const bool isCsv = style_.format == Format::csv;
    if (formNames_.empty()) return isCsv ? "\n" : "}\n";
    return isCsv ? ',' + formNames_.at(form) + '\n'
                 : R"(,"pattern":")" + formNames_.at(form) + "\"}\n";
}

void MatchWriter::add(i64 seed, Position at, u32 form) {
    if (style_.holdsSeeds()) {
        if (held_.empty() || held_.back() != seed) held_.push_back(seed);
        return;
    }
    const bool isCsv = style_.format == Format::csv;
    if (std::exchange(last_, {at, form}) != std::pair(at, form))
        afterSeed_ = fmt::format(fmt::runtime(isCsv ? ",{},{}{}" : R"(,"x":{},"z":{}{})"), at.x,
                                 at.z, endOfRow(form));
    if (!isCsv) output_.add(R"({"seed":)");
    output_.add(fmt::format_int(seed).c_str());
    output_.add(afterSeed_);
}

void MatchWriter::finish() {
    std::ranges::sort(held_);
    held_.erase(std::ranges::unique(held_).begin(), held_.end());
    if (style_.format != Format::json) return writeSeeds(held_, output_);
    output_.add("[");
    for (size_t i = 0; i < held_.size(); ++i)
        output_.add((i == 0 ? "" : ",") + std::to_string(held_[i]));
    output_.write("]\n");
}

SolvePrinter::SolvePrinter(const ResultStyle& style, const SolveColumns& columns, Output& output)
    : style_(style),
      formBits_(formBits(columns.formNames.size())),
      output_(output),
      matches_(style, columns.formNames, output) {
    if (columns.counts) refuseForCounts(style);
    if (style.format == Format::csv)
        output.add(matches_.header(columns.counts ? "x,z,seeds,first_seed" : "seed,x,z"));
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
                               ? "{},{},{},{}{}"
                               : R"({{"x":{},"z":{},"seeds":{},"first_seed":{}{})";
        return output_.add(fmt::format(fmt::runtime(form), at.x, at.z, values[0],
                                       values[1] >> formBits_,
                                       matches_.endOfRow(formIn(values[1]))));
    }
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
