#include "run/piece_loop.h"

#include <algorithm>
#include <stdexcept>

#include "run/pieces.h"
#include "search/stopwatch.h"

namespace slime {

bool forEachSolvedPiece(Backend& backend, const Query& query, const Estimate& estimate,
                        const std::atomic<bool>& stop,
                        const std::function<bool(const Piece&, std::span<const Hit>)>& take) {
    PieceSizer sizer(query, estimate, backend.info());
    // The query, then each piece that passed the budget, with the size of its largest part.
    std::vector<std::pair<PieceCutter, double>> cutters;
    cutters.emplace_back(PieceCutter(query), double(query.where.size()));
    while (!cutters.empty()) {
        auto& [cutter, largest] = cutters.back();
        const std::optional<Piece> piece = cutter.next(std::min(sizer.positions(), largest));
        if (!piece) {
            cutters.pop_back();
            continue;
        }
        if (stop) return false;
        const Stopwatch watch;
        const BatchResult result = backend.run(piece->batch(query), query.recipe);
        if (!result.overBudget) {
            sizer.onSolved(piece->positions(), watch.ms() / 1000);
            if (!take(*piece, result.hits)) return false;
        } else if (piece->slice.end - piece->slice.begin == 1) {
            throw std::logic_error("the budget is too small for a single middle");
        } else {
            sizer.onOverBudget(piece->positions());
            cutters.emplace_back(PieceCutter(query, *piece), piece->positions() / 2);
        }
    }
    return true;
}

}  // namespace slime
