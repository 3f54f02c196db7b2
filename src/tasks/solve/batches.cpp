#include "tasks/solve/batches.h"

#include <algorithm>
#include <bit>

#include "search/solve/root_sieve.h"
#include "tasks/common/batch_size.h"

namespace slime {
namespace {

constexpr double kFirstBatchSeconds = 0.02;
constexpr double kFastestGrowth = 4;
// Of a position. A smaller batch repeats so much work that it would be no quicker.
constexpr double kLeastWorthCutting = 1.0 / 4096;

double entriesPerPosition(const SolveQuery& query, const Estimate& estimate) {
    // A list keeps its relaxed roots too, and a count has a share for each lane of a warp.
    const double roots = estimate.jobs * (query.where.hasColumns() ? 1 : 10);
    const double hits = query.goal == Goal::counts ? std::min(estimate.matches, 32 * estimate.jobs)
                                                   : 2 * estimate.matches;
    return std::max({roots, hits, 1.0}) / double(query.where.size());
}

}  // namespace

std::optional<SolveBatch> BatchCutter::next(double positions) {
    if (index_ == endIndex_) return std::nullopt;
    const u64 keyEnd = index_ + 1 == endIndex_ ? lastKeyEnd_ : kSearchKeyCount;
    SolveBatch batch{{}, index_, {key_, keyEnd}};
    Batch& cut = batch;
    if (positions >= 1 && key_ == 0) {
        cut = where_.batch(index_, u64(std::min(positions, double(endIndex_ - index_))));
    } else {
        // Aligned powers of two, so that a key range holds whole roots or lies within one.
        const auto wanted = u64(std::min(positions, 1.0) * double(kSearchKeyCount));
        const u64 most = key_ % kMiddleCount == 0 ? kSearchKeyCount : kMiddleCount;
        const u64 keys = std::bit_floor(std::clamp<u64>(wanted, 1, most));
        cut = where_.list(index_, 1);
        const u64 sizedEnd = (key_ / keys + 1) * keys;
        batch.keys.end = std::min(keyEnd, std::max(sizedEnd, endOfRootsWithoutJob(batch.at(0))));
    }
    key_ = batch.keys.end == keyEnd ? 0 : batch.keys.end;
    if (key_ == 0) index_ += batch.size();
    return batch;
}

// Key ranges sized for a job would crawl over the roots that have none.
u64 BatchCutter::endOfRootsWithoutJob(Position at) const {
    const auto hasJob = [&](u32 root) {
        return std::ranges::any_of(query_.forms.all, [&](const Form& form) {
            const Placement placed{PatternView::of(form.pattern, query_.rule), at};
            return firstOddCell(placed, root, placed.pattern.slimeCount) == kNoOddCell;
        });
    };
    auto root = u32(key_ / kMiddleCount);
    while (root < kRootCount && !hasJob(root)) ++root;
    return searchKey(root, 0);
}

BatchSizer::BatchSizer(const SolveQuery& query, const Estimate& estimate, const DeviceInfo& device)
    : wantedSeconds_(batchSecondsOn(device)),
      fitsBuffers_(double(query.budget) / 3 / entriesPerPosition(query, estimate)),
      positions_(std::min(fitsBuffers_, kFirstBatchSeconds * device.worthInCores /
                                            modelledCoreSeconds(query, estimate))),
      growth_(kFastestGrowth) {}

// Work is very uneven, so the rate is that of the last twenty batches or so.
void BatchSizer::onSolved(double positions, double seconds) {
    recentPositions_ = 0.95 * recentPositions_ + positions;
    recentSeconds_ = 0.95 * recentSeconds_ + seconds;
    const double fitsTime =
        std::max(wantedSeconds_ * recentPositions_ / recentSeconds_, kLeastWorthCutting);
    positions_ = std::min({fitsBuffers_, fitsTime, growth_ * positions_});
    growth_ = std::min(kFastestGrowth, growth_ * 1.05);
}

// The estimate was too low here, so grow back slowly.
void BatchSizer::onOverBudget(double positions) {
    positions_ = positions / 2;
    growth_ = 1;
}

}  // namespace slime
