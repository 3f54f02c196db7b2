#include "tasks/solve/collector.h"

#include <tuple>
#include <utility>

#include "core/parallel.h"

namespace slime {

bool Collector::take(SolvedBatch& solved, UnitSink& sink) {
    shareOut(solved);
    const SolveBatch& batch = solved.batch;
    std::vector<Hit>& hits = solved.result.hits;
    const std::optional<u64> limitAt = applyLimit(batch, hits);
    sortHits(hits, totals_.threads);
    forEachInParallel(std::span(hits), totals_.threads, [&](const Hit& hit) {
        const auto [seed, form] = query_.forms.untagged(hit.seed);
        if (seed != kNoSeed)
            requireMatch(query_.forms.all[form].pattern, query_.rule, seed, batch.at(hit.index));
    });
    for (size_t i = 0; i < hits.size(); ++i) {
        const Hit& hit = hits[i];
        if (i == 0 || hit.index != hits[i - 1].index) {
            if (i != 0) writePosition(sink);
            reach(batch.first + hit.index, sink);
            at_ = batch.at(hit.index);
        }
        const auto [seed, form] = query_.forms.untagged(hit.seed);
        if (query_.goal == Goal::seeds) seeds_.push_back(i64(hit.seed));
        if (query_.goal == Goal::counts)
            counts_[form] = {counts_[form].seeds + hit.count,
                             std::min(counts_[form].smallest, hit.seed)};
    }
    if (limitAt) return reach(*limitAt, sink), cutShort(sink), false;
    if (!batch.endsPosition()) return true;
    writePosition(sink);
    reach(batch.first + batch.size(), sink);
    return true;
}

// Jobs are counted for each unit. The root stage's time is shared by positions, and the rest by
// jobs.
void Collector::shareOut(const SolvedBatch& solved) {
    const auto& [batch, starts, result] = solved;
    totals_.rootMs += result.times.rootMs;
    totals_.searchMs += result.times.searchMs;
    const double searchMs =
        result.jobs == 0 ? 0 : std::max(0.0, result.times.hostMs - result.times.rootMs);
    for (size_t i = 0; i < std::max<size_t>(1, starts.size()); ++i) {
        const u32 positions =
            (i + 1 < starts.size() ? starts[i + 1] : batch.size()) - (i == 0 ? 0 : starts[i]);
        const u64 jobs = starts.empty() ? result.jobs : result.jobsByUnit[i];
        Tally& tally = tallies_[finished_ + i];
        if (batch.startsJobs()) tally.jobs += jobs;
        tally.microseconds +=
            u64(1000 * ((result.times.hostMs - searchMs) * positions / batch.size() +
                        searchMs * double(jobs) / double(std::max<u64>(result.jobs, 1))));
    }
}

// Returns the position in which the limit falls. Only in the query's last one does the search go on
// to see whether there are more. That way the outcome does not depend on where batches were cut.
std::optional<u64> Collector::applyLimit(const SolveBatch& batch, std::vector<Hit>& hits) const {
    const u64 room = query_.limit - totals_.written - seeds_.size();
    if (query_.limit == kNoLimit || hits.empty() || hits.size() < room) return std::nullopt;

    std::vector<std::tuple<u32, u64, u64>> ordered;
    for (const Hit& hit : hits) {
        const auto [seed, form] = query_.forms.untagged(hit.seed);
        const Placement placed{PatternView::of(query_.forms.all[form].pattern, query_.rule),
                               batch.at(hit.index)};
        const u64 input = seed + placed.term(0);
        ordered.emplace_back(hit.index, searchKey(rootOf(input), middleOf(input)), hit.seed);
    }
    if (room != 0) std::ranges::nth_element(ordered, ordered.begin() + i64(room - 1));
    const u64 last = batch.first + (room == 0 ? 0 : std::get<0>(ordered[room - 1]));
    if (hits.size() == room && endsQuery_ && last + 1 == starts_.back()) return std::nullopt;
    hits.resize(room);
    for (u64 i = 0; i < room; ++i) hits[i] = {std::get<2>(ordered[i]), std::get<0>(ordered[i])};
    return last;
}

void Collector::writePosition(UnitSink& sink) {
    // Stored checksums depend on this.
    constexpr size_t kSeedsPerRow = 4096;
    sortInParallel(std::span(seeds_), totals_.threads);
    for (size_t first = 0; first < seeds_.size(); first += kSeedsPerRow) {
        std::vector<i64> numbers = {at_.x, at_.z};
        std::copy_n(&seeds_[first], std::min(kSeedsPerRow, seeds_.size() - first),
                    std::back_inserter(numbers));
        sink.add({"seeds", numbers});
    }
    u64 matches = seeds_.size();
    for (const auto [seeds, smallest] : std::exchange(counts_, {})) {
        if (seeds != 0) sink.add({"count", std::array<i64, 4>{at_.x, at_.z, seeds, i64(smallest)}});
        matches += u64(seeds);
    }
    if (matches != 0 && totals_.onMatch) totals_.onMatch(units_[finished_], at_);
    tallies_[finished_].matches += matches;
    totals_.written += seeds_.size();
    seeds_.clear();
}

// Every position before this one has been written.
void Collector::reach(u64 index, UnitSink& sink) {
    for (; finished_ < units_.size(); ++finished_) {
        tallies_[finished_].positions =
            std::min(index, starts_[finished_ + 1]) - starts_[finished_];
        if (index < starts_[finished_ + 1]) return;
        sink.endUnit(units_[finished_], tallies_[finished_]);
    }
}

void Collector::cutShort(UnitSink& sink) {
    counts_ = {};
    if (sink.keepsPartialUnits()) writePosition(sink);
    sink.cutShort(tallies_[finished_]);
}

}  // namespace slime
