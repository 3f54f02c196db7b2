#include "tasks/best_seeds/seed_board.h"

#include <utility>

#include "io/text/messages.h"

namespace slime {
namespace {

constexpr u64 kMostHeldRows = 1'000'000;

std::pair<u32, i64> rankOf(const Site& site) { return {~site.score, site.seed}; }

}  // namespace

std::optional<Site> SeedBoard::kept(const Site& found) {
    const std::scoped_lock lock(mutex_);
    if (found.score < cutoff_) return std::nullopt;
    if (held_ >= nextDrop_) dropRowsBelowCutoff();
    AtSite& here = sites_[{found.at.x, found.at.z}];
    const u64 most = mostAtSite();
    const auto isFull = [&] { return most != 0 && here.top.size() == most; };
    const auto isBehind = [&](const Site& row) {
        return row.score < cutoff_ || (isFull() && rankOf(row) > *here.top.rbegin());
    };
    const std::optional<Site> site = isBehind(found) ? std::nullopt : recounter_.placed(found);
    if (!site || isBehind(*site)) return std::nullopt;
    const auto [row, isNew] = here.rows.try_emplace(recounter_.chunksThatCount(*site), *site);
    if (row->second.seed < site->seed) return std::nullopt;
    held_ += u64{isNew};
    here.top.erase(rankOf(std::exchange(row->second, *site)));
    here.top.insert(rankOf(*site));
    if (most != 0 && here.top.size() > most) here.top.erase(*here.top.rbegin());
    if (isFull() && ranking_.onePer != OnePer::site)
        cutoff_ = std::max(cutoff_, ~here.top.rbegin()->first);
    return site;
}

u32 SeedBoard::cutoffAt(Position site) const {
    const std::scoped_lock lock(mutex_);
    const auto here = sites_.find({site.x, site.z});
    if (ranking_.onePer != OnePer::site || here == sites_.end() || here->second.top.empty())
        return cutoff_;
    return ~here->second.top.begin()->first;
}

u64 SeedBoard::lastSeedWith(u32 score, Position site) const {
    const std::scoped_lock lock(mutex_);
    const auto here = sites_.find({site.x, site.z});
    if (here == sites_.end() || mostAtSite() == 0 || here->second.top.size() != mostAtSite())
        return kSeedMask;
    const auto [rank, seed] = *here->second.top.rbegin();
    return ~rank == score ? u64(seed) : kSeedMask;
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
        for (const auto& [chunks, site] : here.rows)
            if (here.top.contains(rankOf(site))) board.add(site);
    return board.listed();
}

void SeedBoard::failOverLimit() {
    fail("more than {} rows would have to be compared: take a higher --at-least or a smaller --top",
         withCommas(kMostHeldRows));
}

void SeedBoard::dropRowsBelowCutoff() {
    for (auto& entry : sites_) {
        AtSite& here = entry.second;
        held_ -= std::erase_if(here.rows, [&](const auto& row) {
            return row.second.score < cutoff_ || !here.top.contains(rankOf(row.second));
        });
    }
    std::erase_if(sites_, [](const auto& site) { return site.second.rows.empty(); });
    if (held_ > kMostHeldRows) failOverLimit();
    nextDrop_ = held_ + held_ / 4 + 1024;
}

}  // namespace slime
