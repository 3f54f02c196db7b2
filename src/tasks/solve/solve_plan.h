// The usual plan of `solve`: runs of positions, in the order of the results.
#pragma once

#include <fmt/format.h>

#include <array>

#include "io/journal/checksum.h"
#include "io/journal/manifest.h"
#include "run/plan.h"
#include "tasks/solve/solve_printer.h"
#include "tasks/solve/solve_query.h"

namespace slime {

class SolvePlan final : public Plan {
public:
    SolvePlan(u64 positionCount, u64 perUnit, bool counts)
        : Plan(u32(divideRoundingUp(positionCount, perUnit)), positionCount),
          positionsPerUnit(perUnit),
          counts_(counts) {}
    static SolvePlan of(const SolveQuery& query) {
        // By the number of slime cells, for some hundredths of a second on two cores. Units this
        // short spread a busy x over many shards, and a device takes many at a time.
        constexpr std::array<u8, 26> kPositionsLog2 = {
            0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 7, 8, 8, 9, 9, 10, 10, 11, 11, 12, 12, 13, 13};
        const size_t cells = std::min(query.pattern.slime().size(), kPositionsLog2.size() - 1);
        const u64 size = query.where.size();
        return {size, std::max(u64{1} << kPositionsLog2[cells], divideRoundingUp(size, kMaxUnits)),
                query.goal == Goal::counts};
    }

    Span spanOf(u32 unit) const {
        const u64 first = unit * positionsPerUnit;
        return {first, std::min(positionsPerUnit, positions - first)};
    }

    std::unique_ptr<Printer> printer(const ResultStyle& style, Output& output) const override {
        return std::make_unique<SolvePrinter>(style, counts_, output);
    }

    std::string describe(u32 first, u32 last) const override {
        return "positions " + rangeText(i64(spanOf(first).first + 1),
                                        i64(spanOf(last).first + spanOf(last).count));
    }

    u64 positionsPerUnit;

private:
    bool counts_;
};

// For a manifest: a region's shape and corners, or the number and checksum of a list's positions.
inline std::string identityOf(const Where& where) {
    if (const Region* region = where.region()) {
        constexpr std::array kShapes = {"rectangle", "circle", "diamond"};
        return fmt::format("the {} from {},{} to {},{}",
                           kShapes.at(size_t(region->outline().shape)), region->northWest().x,
                           region->northWest().z, region->southEast().x, region->southEast().z);
    }
    u64 checksum = kEmptyChecksum;
    for (const auto [x, z] : *where.positions()) {
        checksum = checksumOf(" ", checksumOf(fmt::format_int(x).c_str(), checksum));
        checksum = checksumOf("\n", checksumOf(fmt::format_int(z).c_str(), checksum));
    }
    return fmt::format("a list of {} with the hash {:016x}", where.size(), checksum);
}

}  // namespace slime
