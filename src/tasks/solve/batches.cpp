#include "tasks/solve/batches.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "search/solve/plain_steps.h"
#include "search/solve/root_sieve.h"

namespace slime {
namespace {

constexpr double kFirstPieceSeconds = 0.02;
constexpr double kPieceSeconds = 0.25;
constexpr double kFastestGrowth = 4;
// Of a position. A smaller piece repeats so much work that it would be no quicker.
constexpr double kLeastWorthCutting = 1.0 / 4096;

bool isPlain(const Kernel* kernel) { return kernel != nullptr && kernel->method == Method::plain; }

double entriesPerPosition(const SolveQuery& query, const Estimate& estimate) {
    // A list keeps its relaxed roots too, and a count has a share for each lane of a warp.
    const double roots = estimate.jobs * (query.where.hasColumns() ? 1 : 10);
    const double hits = query.goal == Goal::counts ? std::min(estimate.matches, 32 * estimate.jobs)
                                                   : 2 * estimate.matches;
    return std::max({roots, hits, 1.0}) / double(query.where.size());
}

std::vector<u32> partStartsOf(const Piece& piece, std::span<const u64> unitStarts) {
    std::vector<u32> indices;
    for (auto start = std::ranges::upper_bound(unitStarts, piece.first);
         start != unitStarts.end() && *start < piece.first + piece.stretch.size(); ++start) {
        if (indices.empty()) indices.push_back(0);
        indices.push_back(u32(*start - piece.first));
    }
    return indices;
}

}  // namespace

PieceCutter::PieceCutter(const SolveQuery& query, u64 first)
    : query_(query),
      index_(first),
      key_(0),
      endIndex_(query.where.size()),
      lastKeyEnd_(kSearchKeyCount) {}

PieceCutter::PieceCutter(const SolveQuery& query, const Piece& piece)
    : query_(query),
      index_(piece.first),
      key_(piece.keys.begin),
      endIndex_(piece.first + piece.stretch.size()),
      lastKeyEnd_(piece.keys.end) {}

std::optional<Piece> PieceCutter::next(double positions) {
    if (index_ == endIndex_) return std::nullopt;
    const u64 keyEnd = index_ + 1 == endIndex_ ? lastKeyEnd_ : kSearchKeyCount;
    Piece piece{index_, {}, {key_, keyEnd}};
    if (positions >= 1 && key_ == 0) {
        piece.stretch =
            query_.where.stretch(index_, u64(std::min(positions, double(endIndex_ - index_))));
    } else {
        // Aligned powers of two, so that a key range holds whole roots or lies within one.
        const auto wanted = u64(std::min(positions, 1.0) * double(kSearchKeyCount));
        const u64 most = key_ % kMiddleCount == 0 ? kSearchKeyCount : kMiddleCount;
        const u64 keys = std::bit_floor(std::clamp<u64>(wanted, 1, most));
        piece.stretch = query_.where.list(index_, 1);
        const u64 sizedEnd = (key_ / keys + 1) * keys;
        piece.keys.end =
            std::min(keyEnd, std::max(sizedEnd, endOfRootsWithoutJob(piece.stretch.at(0))));
    }
    piece.partStarts = partStartsOf(piece, query_.unitStarts);
    key_ = piece.keys.end == keyEnd ? 0 : piece.keys.end;
    if (key_ == 0) index_ += piece.stretch.size();
    return piece;
}

// Slices sized for a job would crawl over the roots that have none.
u64 PieceCutter::endOfRootsWithoutJob(Position at) const {
    const Placement placed{query_.pattern.view(), at};
    auto root = u32(key_ / kMiddleCount);
    while (root < kRootCount && firstOddCell(placed, root, placed.pattern.slimeCount) != kNoOddCell)
        ++root;
    return searchKey(root, 0);
}

double modelledCoreSeconds(const SolveQuery& query, const Estimate& estimate) {
    const auto slimeCells = double(query.pattern.slime().size());
    const double candidatesPerJob = kMiddleCount * slimeCells * std::pow(0.2, slimeCells - 1);
    const double listing =
        query.goal == Goal::seeds ? kSecondsPerListedMatch * estimate.matches : 0;
    double perJob = 5e-6 + 4e-8 * candidatesPerJob;
    double roots = query.where.hasColumns() ? 3e-6 : 15e-6;
    if (isPlain(query.pipeline.search)) perJob = 1e-9 * plain::Costs(query.pattern).searchPerJob;
    if (isPlain(query.pipeline.roots)) {
        const plain::Costs costs(query.pattern);
        roots = 1e-9 * (costs.rootsPerPosition + costs.redrawPerPosition);
    }
    return roots + (estimate.jobs * perJob + listing) / double(query.where.size());
}

PieceSizer::PieceSizer(const SolveQuery& query, const Estimate& estimate, const DeviceInfo& device)
    : fitsBuffers_(double(query.budget) / 3 / entriesPerPosition(query, estimate)),
      positions_(std::min(fitsBuffers_, kFirstPieceSeconds * device.worthInCores /
                                            modelledCoreSeconds(query, estimate))),
      growth_(kFastestGrowth) {}

// Work is very uneven, so the rate is that of the last twenty pieces or so.
void PieceSizer::onSolved(double positions, double seconds) {
    recentPositions_ = 0.95 * recentPositions_ + positions;
    recentSeconds_ = 0.95 * recentSeconds_ + seconds;
    const double fitsTime =
        std::max(kPieceSeconds * recentPositions_ / recentSeconds_, kLeastWorthCutting);
    positions_ = std::min({fitsBuffers_, fitsTime, growth_ * positions_});
    growth_ = std::min(kFastestGrowth, growth_ * 1.05);
}

// The estimate was too low here, so grow back slowly.
void PieceSizer::onOverBudget(double positions) {
    positions_ = positions / 2;
    growth_ = 1;
}

}  // namespace slime
