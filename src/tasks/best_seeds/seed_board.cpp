#include "tasks/best_seeds/seed_board.h"

#include <utility>

namespace slime {
namespace {

constexpr u64 kMostHeldRows = 1'000'000;

std::pair<u32, i64> rankOf(const Site& site) { return {~site.score, site.seed}; }

}  // namespace

bool SeedBoard::keeps(const Site& site) {
    const std::scoped_lock lock(mutex_);
    if (site.score < cutoff_) return false;
    if (held_ >= nextDrop_) dropRowsBelowCutoff();
    AtSite& here = sites_[{site.at.x, site.at.z}];
    const auto isFull = [&] { return ranking_.top != 0 && here.top.size() == ranking_.top; };
    if (isFull() && rankOf(site) > *here.top.rbegin()) return false;
    const auto [row, isNew] = here.rows.try_emplace(recounter_.chunksThatCount(site), site);
    if (row->second.seed < site.seed) return false;
    held_ += u64{isNew};
    here.top.erase(rankOf(std::exchange(row->second, site)));
    here.top.insert(rankOf(site));
    if (here.top.size() > ranking_.top) here.top.erase(*here.top.rbegin());
    if (isFull()) cutoff_ = std::max(cutoff_, ~here.top.rbegin()->first);
    return true;
}

u32 SeedBoard::cutoff() const {
    const std::scoped_lock lock(mutex_);
    return cutoff_;
}

bool SeedBoard::isNewBest(const Site& site) {
    const std::scoped_lock lock(mutex_);
    return site.score > std::exchange(best_, std::max(best_, site.score));
}

std::vector<Site> SeedBoard::listed() {
    const std::scoped_lock lock(mutex_);
    dropRowsBelowCutoff();
    Leaderboard board(ranking_);
    for (const auto& [at, here] : sites_)
        for (const auto& [chunks, site] : here.rows) board.add(site);
    return board.listed();
}

void SeedBoard::failOverLimit() {
    fail(
        "too many seeds reach the scores that are asked for: take a higher --at-least or a smaller "
        "--top, or for a mask of a few chunks, `solve --count`");
}

void SeedBoard::dropRowsBelowCutoff() {
    for (auto& [at, here] : sites_)
        held_ -=
            std::erase_if(here.rows, [&](const auto& row) { return row.second.score < cutoff_; });
    std::erase_if(sites_, [](const auto& site) { return site.second.rows.empty(); });
    if (held_ > kMostHeldRows) failOverLimit();
    nextDrop_ = held_ + held_ / 4 + 1024;
}

}  // namespace slime
