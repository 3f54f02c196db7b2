#include "tasks/solve/solve_printer.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/text/messages.h"
#include "math/rolled_worlds.h"

namespace slime {

ResultWriter::ResultWriter(Output output, Format format, Listing listing)
    : output_(std::move(output)), format_(format), listing_(listing) {
    if (format == Format::csv)
        text_ = listing == Listing::counts ? "x,z,seeds,first_seed\n" : "seed,x,z\n";
}

void ResultWriter::refuseToHold(u64 seeds) const {
    if (!holdsSeeds(format_) || seeds <= kMaxHeldSeeds) return;
    throw std::runtime_error(fmt::format("this format holds at most {} seeds: take csv or jsonl",
                                         withCommas(kMaxHeldSeeds)));
}

std::string ResultWriter::worldsNote() const {
    return listing_ == Listing::worlds ? fmt::format(" ({})", counted(worlds_, "world", "worlds"))
                                       : "";
}

void ResultWriter::addSeeds(Position at, std::span<const u64> seeds) {
    if (listing_ != Listing::worlds) return list(at, seeds);
    std::vector<i64> worlds;
    for (const u64 seed : seeds) std::ranges::copy(rolledWorlds(seed), std::back_inserter(worlds));
    std::ranges::sort(worlds);
    worlds_ += worlds.size();
    list<i64>(at, worlds);
}

template <class Seed>
void ResultWriter::list(Position at, std::span<const Seed> seeds) {
    if (holdsSeeds(format_)) {
        held_.insert(held_.end(), seeds.begin(), seeds.end());
        return;
    }
    const bool isCsv = format_ == Format::csv;
    const std::string_view before = isCsv ? "" : R"({"seed":)";
    const std::string after = isCsv ? fmt::format(",{},{}\n", at.x, at.z)
                                    : fmt::format(",\"x\":{},\"z\":{}}}\n", at.x, at.z);
    for (const Seed seed : seeds) {
        text_.append(before).append(fmt::format_int(seed).c_str()).append(after);
        flushIfLarge();
    }
}

void ResultWriter::addCount(Position at, u64 count, u64 firstSeed) {
    text_ += format_ == Format::csv
                 ? fmt::format("{},{},{},{}\n", at.x, at.z, count, firstSeed)
                 : fmt::format("{{\"x\":{},\"z\":{},\"seeds\":{},\"first_seed\":{}}}\n", at.x, at.z,
                               count, firstSeed);
    flushIfLarge();
}

void ResultWriter::flush() {
    output_.write(text_);
    text_.clear();
}

void ResultWriter::flushIfLarge() {
    constexpr size_t kLarge = size_t{1} << 16;
    if (text_.size() >= kLarge) flush();
}

void ResultWriter::finish() {
    std::ranges::sort(held_);
    held_.erase(std::ranges::unique(held_).begin(), held_.end());
    const bool isArray = format_ == Format::json;
    if (isArray) text_ += '[';
    for (size_t i = 0; i < held_.size(); ++i) {
        if (isArray && i != 0) text_ += ',';
        text_ += fmt::format_int(held_[i]).c_str();
        if (!isArray) text_ += '\n';
        flushIfLarge();
    }
    if (isArray) text_ += "]\n";
    flush();
}

}  // namespace slime
