#include "tasks/verify/verify.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <tuple>

#include "io/text/messages.h"
#include "run/progress.h"
#include "tasks/recheck.h"
#include "tasks/solve/batch_solver.h"

namespace slime {
namespace {

struct ExpectedCell {
    Cell cell;
    bool isSlime;
};

std::vector<ExpectedCell> inReadingOrder(const Pattern& pattern) {
    std::vector<ExpectedCell> cells;
    for (const Cell cell : pattern.cells())
        cells.push_back({cell, cells.size() < pattern.slime().size()});
    std::ranges::sort(cells, {},
                      [](ExpectedCell each) { return std::pair(each.cell.dz, each.cell.dx); });
    return cells;
}

// Takes the true matches one position after another.
class GapFinder {
public:
    GapFinder(const ListedRows& listed, const Pattern& pattern, bool asWorlds, LineBatch& lines)
        : reference_(pattern), asWorlds_(asWorlds), lines_(lines) {
        for (size_t row = 0; row < listed.rows; ++row) {
            const i64 seed = listed.seed(row);
            listed_.emplace_back(listed.at(row).x, listed.at(row).z,
                                 asWorlds ? seed : i64(u64(seed) & kSeedMask));
        }
        std::ranges::sort(listed_);
    }

    void take(u64 seed, Position at) {
        reference_.require(seed, at);
        if (at != at_) writePosition();
        at_ = at;
        std::vector<i64> forms;
        asWorlds_ ? appendRolledWorlds(seed, forms) : forms.push_back(i64(seed));
        for (const i64 form : forms) {
            if (!std::ranges::binary_search(listed_, std::tuple(at.x, at.z, form)))
                missing_.push_back(form);
        }
    }

    // Returns how many were missing in all.
    u64 finish() {
        writePosition();
        return count_;
    }

private:
    void writePosition() {
        std::ranges::sort(missing_);
        for (const i64 seed : missing_)
            lines_.add(fmt::format("missing: seed {} at {},{}", seed, at_.x, at_.z));
        count_ += missing_.size();
        missing_.clear();
    }

    Rechecker reference_;
    bool asWorlds_;
    LineBatch& lines_;
    std::vector<std::tuple<i32, i32, i64>> listed_;
    Position at_{};
    std::vector<i64> missing_;
    u64 count_ = 0;
};

}  // namespace

u64 reportWrongRows(const ListedRows& listed, const Pattern& pattern, LineBatch& lines) {
    const std::vector<ExpectedCell> cells = inReadingOrder(pattern);
    const std::string source = escapeControls(listed.source);
    Progress progress({.label = "verify", .total = double(listed.rows), .units = "rows"});
    u64 wrongRows = 0;
    for (size_t row = 0; row < listed.rows; ++row) {
        const i64 seed = listed.seed(row);
        const auto [x, z] = listed.at(row);
        for (const auto& [cell, isSlime] : cells) {
            const reference::Chunk chunk = reference::offsetChunk({x, z}, cell.dx, cell.dz);
            if (reference::isSlimeChunk(u64(seed), chunk) == isSlime) continue;
            lines.add(fmt::format(
                "{}seed {} at {},{}: chunk {},{} is {}",
                source.empty() ? "" : fmt::format("{}:{}: ", source, listed.list.lines[row]), seed,
                x, z, chunk.x, chunk.z, isSlime ? "not slime" : "slime, and should not be"));
            ++wrongRows;
            break;
        }
        progress.done = double(row);
    }
    return wrongRows;
}

Gaps reportMissingSeeds(const ListedRows& listed, const Pattern& pattern, bool asWorlds,
                        Backend& backend, const Pipeline& pipeline, const std::atomic<bool>& stop,
                        LineBatch& lines) {
    if (listed.list.positions.empty()) return {};
    const Where where(listed.list.positions);
    SolveQuery query{pattern, where};
    query.pipeline = pipeline;
    backend.prepare(pattern, kSlimeArc);
    const Estimate estimate =
        estimateWork(backend, pattern, where.size(), [&](u64 index) { return where.at(index); });
    if (estimate.matches > kMaxAuditedMatches) {
        throw std::runtime_error(fmt::format(
            "about {} seeds have the pattern at these positions, and --complete takes at most {}: "
            "compare with `solve --count`",
            roughly(estimate.matches), roughly(kMaxAuditedMatches)));
    }
    GapFinder finder(listed, pattern, asWorlds, lines);
    Progress progress({.label = "verify", .total = double(where.size()), .units = "positions"});
    const bool isComplete =
        PieceSolver(backend, query, estimate, stop).solveAll(query, [&](const SolvedPiece& solved) {
            for (const Hit& hit : solved.result.hits)
                finder.take(hit.seed, solved.piece.stretch.at(hit.index));
            progress.done += solved.piece.positions();
            return true;
        });
    return {where.size(), finder.finish(), isComplete};
}

}  // namespace slime
