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

// By the number of slime cells, for some hundredths of a second on two cores. Units this short
// spread a busy x over many shards, and a device takes many at a time.
inline u64 positionsPerShortUnit(const Pattern& pattern) {
    constexpr std::array<u8, 26> kPositionsLog2 = {0, 0, 0, 0, 0, 0,  1,  2,  3,  4,  5,  6,  7,
                                                   7, 8, 8, 9, 9, 10, 10, 11, 11, 12, 12, 13, 13};
    return u64{1} << kPositionsLog2[std::min(pattern.slime().size(), kPositionsLog2.size() - 1)];
}

inline SolveColumns columnsOf(const SolveQuery& query) {
    return SolveColumns::of(query.goal == Goal::counts, query.forms, query.nearest);
}

class SpanPlan : public Plan {
public:
    SpanPlan(u64 positionCount, u64 perUnit, SolveColumns printed)
        : Plan(u32(divideRoundingUp(positionCount, perUnit)), positionCount),
          positionsPerUnit(perUnit),
          columns(std::move(printed)) {}
    static SpanPlan of(const SolveQuery& query) {
        const u64 size = query.where.size();
        return {size,
                std::max(positionsPerShortUnit(query.pattern()), divideRoundingUp(size, kMaxUnits)),
                columnsOf(query)};
    }

    virtual std::vector<Span> spansOf(const Where& /*where*/, u32 unit) const {
        return {spanOf(unit)};
    }

    std::unique_ptr<Printer> printer(const ResultStyle& style, Output& output) const override {
        return std::make_unique<SolvePrinter>(style, columns, output);
    }

    std::string describe(u32 first, u32 last) const override {
        return "positions " + rangeText(i64(spanOf(first).first + 1),
                                        i64(spanOf(last).first + spanOf(last).count));
    }

    u64 positionsPerUnit;
    SolveColumns columns;

private:
    Span spanOf(u32 unit) const {
        const u64 first = unit * positionsPerUnit;
        return {first, std::min(positionsPerUnit, positions - first)};
    }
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
