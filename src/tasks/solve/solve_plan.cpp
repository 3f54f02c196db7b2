#include "tasks/solve/solve_plan.h"

#include <fmt/format.h>

#include <array>

#include "io/journal/checksum.h"
#include "tasks/solve/solve_printer.h"

namespace slime {

SolvePlan SolvePlan::of(const SolveQuery& query) {
    // By the number of slime cells, for some hundredths of a second on two cores. Units this short
    // spread a busy x over many shards, and a device takes many at a time.
    constexpr std::array<u8, 26> kPositionsLog2 = {0, 0, 0, 0, 0, 0,  1,  2,  3,  4,  5,  6,  7,
                                                   7, 8, 8, 9, 9, 10, 10, 11, 11, 12, 12, 13, 13};
    const size_t cells = std::min(query.pattern.slime().size(), kPositionsLog2.size() - 1);
    const u64 size = query.where.size();
    return {size, std::max(u64{1} << kPositionsLog2[cells], divideRoundingUp(size, kMaxUnits)),
            query.goal == Goal::counts};
}

std::unique_ptr<Printer> SolvePlan::printer(const ResultStyle& style, Output& output) const {
    return std::make_unique<SolvePrinter>(style, counts_, output);
}

std::string SolvePlan::describe(u32 first, u32 last) const {
    return "positions " +
           rangeText(i64(spanOf(first).first + 1), i64(spanOf(last).first + spanOf(last).count));
}

std::string identityOf(const Where& where) {
    if (const Region* region = where.region()) {
        constexpr std::array kShapes = {"rectangle", "circle", "diamond"};
        return fmt::format("the {} from {},{} to {},{}", kShapes.at(size_t(region->shape())),
                           region->northWest().x, region->northWest().z, region->southEast().x,
                           region->southEast().z);
    }
    u64 checksum = kEmptyChecksum;
    for (const auto [x, z] : *where.positions()) {
        checksum = checksumOf(" ", checksumOf(fmt::format_int(x).c_str(), checksum));
        checksum = checksumOf("\n", checksumOf(fmt::format_int(z).c_str(), checksum));
    }
    return fmt::format("a list of {} with the hash {:016x}", where.size(), checksum);
}

}  // namespace slime
