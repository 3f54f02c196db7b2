#include "tasks/layouts/first_seed.h"

#include <cmath>

#include "tasks/solve/batch_solver.h"

namespace slime {

FirstSeeds::FirstSeeds(Device& device, std::vector<SiteCell> cells, SlimeRule rule, Position site)
    : device_(device), cells_(std::move(cells)), rule_(rule), site_(site) {
    for (const SiteCell& cell : cells_) terms_.push_back(CellTerm::of(site, cell));
}

// The solver counts every seed, which is slow for a common layout. That comes soon by trying.
std::optional<u64> FirstSeeds::with(CellSet slime, CellSet notSlime, const Stop& stop) const {
    constexpr double kMostExpectedTries = 2e6;
    constexpr double kPatience = 8;
    if (slime == 0) return byTrying(slime, notSlime, kNoSeed);
    const double expectedTries = std::pow(10, bitCount(slime)) / std::pow(0.9, bitCount(notSlime));
    if (expectedTries <= kMostExpectedTries)
        if (const auto seed =
                byTrying(slime, notSlime, kRootCount + u64(kPatience * expectedTries)))
            return seed;
    return bySolving(slime, notSlime, stop);
}

CellSet FirstSeeds::slimeIn(u64 seed) const {
    CellSet slime = 0;
    for (u32 cell = 0; cell < terms_.size(); ++cell)
        slime |= u32{rule_.isSlime(terms_[cell].inputOf(seed))} << cell;
    return slime;
}

std::optional<u64> FirstSeeds::byTrying(CellSet slime, CellSet notSlime, u64 tries) const {
    const auto allAre = [&](bool isSlime, CellSet cells, u64 seed) {
        while (cells != 0 && rule_.isSlime(terms_[lowestBit(cells)].inputOf(seed)) == isSlime)
            cells &= cells - 1;
        return cells == 0;
    };
    for (u64 seed = 0; seed < tries; ++seed)
        if (allAre(true, slime, seed) && allAre(false, notSlime, seed)) return seed;
    return std::nullopt;
}

std::optional<u64> FirstSeeds::bySolving(CellSet slime, CellSet notSlime, const Stop& stop) const {
    const auto offsetsOf = [&](CellSet cells) {
        std::vector<Cell> offsets;
        for (; cells != 0; cells &= cells - 1) offsets.push_back(cells_[lowestBit(cells)].offset);
        return offsets;
    };
    const SolveQuery query{.forms = Pattern(offsetsOf(slime), offsetsOf(notSlime)),
                           .where = Where({site_}),
                           .goal = Goal::counts,
                           .rule = rule_};
    u64 first = kNoSeed;
    BatchSolver(device_, query, estimateUnrelated(bitCount(slime), bitCount(notSlime)))
        .solve(query.where, {0, 1}, {}, stop, [&](const SolvedBatch& solved) {
            for (const Hit& hit : solved.result.hits) first = std::min(first, hit.seed);
        });
    return first == kNoSeed ? std::nullopt : std::optional(first);
}

}  // namespace slime
