#include "tasks/farm/ranking.h"

#include <cmath>

#include "io/text/messages.h"
#include "tasks/farm/spacing.h"

namespace slime {

void Leaderboard::add(const Site& site) {
    const std::scoped_lock lock(mutex_);
    if (isAboveLast(site)) sites_.push_back(site);
    if (sites_.size() > sorted_ + std::clamp<size_t>(sorted_, 1 << 16, kMaxHeldSites / 32))
        sortAndCut();
}

u64 Leaderboard::tighten() {
    constexpr size_t kQuicklySorted = 1 << 14;
    const std::scoped_lock lock(mutex_);
    if (sorted_ < kQuicklySorted || sites_.size() > sorted_ + sorted_ / 2) sortAndCut();
    return sites_.size();
}

Cutoff Leaderboard::cutoff() const {
    const std::scoped_lock lock(mutex_);
    if (!last_) return {ranking_.leastScore};
    constexpr double kRounding = 1 + 1e-12;
    auto distance = double(ranking_.distanceTo(*last_));
    // Either block may lie at the far corner of its chunk.
    if (ranking_.centerBlock) distance = std::pow(std::sqrt(distance) / kBlocksPerChunk + 1.5, 2);
    return {last_->score, ranking_.center, kRounding * distance};
}

std::optional<Site> Leaderboard::last() const {
    const std::scoped_lock lock(mutex_);
    return last_;
}

void Leaderboard::adoptLast(const Site& site) {
    const std::scoped_lock lock(mutex_);
    if (isAboveLast(site)) last_ = site;
}

bool Leaderboard::admits(const Site& site) const {
    const std::scoped_lock lock(mutex_);
    return isAboveLast(site);
}

void Leaderboard::failOverLimit() {
    fail(
        "more than {} sites would have to be compared: take a higher --at-least, or a smaller "
        "--top, --apart or area",
        withCommas(kMaxHeldSites));
}

std::vector<Site> Leaderboard::listed() {
    const std::scoped_lock lock(mutex_);
    sortAndCut();
    return bestApart(ranking_.apart);
}

void Leaderboard::sortAndCut() {
    if (sorted_ == sites_.size()) return;
    const auto isBetter = [&](const Site& a, const Site& b) {
        return a.score != b.score ? a.score > b.score : ranking_.rankOf(a) < ranking_.rankOf(b);
    };
    const auto fresh = sites_.begin() + i64(sorted_);
    std::sort(fresh, sites_.end(), isBetter);
    std::vector<Site> merged;
    merged.reserve(sites_.size());
    std::merge(sites_.begin(), fresh, fresh, sites_.end(), std::back_inserter(merged), isBetter);
    sites_ = std::move(merged);
    sites_.erase(std::ranges::unique(sites_).begin(), sites_.end());
    if (ranking_.top != 0) {
        const std::vector<Site> witnesses = bestApart(ranking_.witnessGap());
        if (witnesses.size() == ranking_.top) {
            if (isAboveLast(witnesses.back())) last_ = witnesses.back();
            sites_.erase(std::ranges::upper_bound(sites_, witnesses.back(), isBetter),
                         sites_.end());
        }
    }
    sorted_ = sites_.size();
    if (sorted_ > kMaxHeldSites) failOverLimit();
}

// Going down the list.
std::vector<Site> Leaderboard::bestApart(u32 apart) const {
    const u64 most = ranking_.top == 0 ? sites_.size() : ranking_.top;
    std::vector<Site> taken;
    Spacing spacing(apart);
    for (size_t i = 0; i < sites_.size() && taken.size() < most; ++i)
        if (spacing.takeIfFree(ranking_.onePer == OnePer::site ? 0 : sites_[i].seed, sites_[i].at))
            taken.push_back(sites_[i]);
    return taken;
}

}  // namespace slime
