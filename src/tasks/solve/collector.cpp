#include "tasks/solve/collector.h"

#include <algorithm>
#include <tuple>

#include "core/stopwatch.h"

namespace slime {

bool Collector::take(const Piece& piece, BatchResult result) {
    totals_.rootMs += result.times.rootMs;
    totals_.searchMs += result.times.searchMs;
    if (piece.startsJobs()) totals_.jobs += result.jobs;
    if (query_.goal == Goal::seeds) applyLimit(piece, result.hits);

    for (size_t i = 0; i < result.hits.size(); ++i) {
        const Hit& hit = result.hits[i];
        if (i == 0 || hit.index != result.hits[i - 1].index) {
            if (i != 0) writePosition();
            if (onReach_) onReach_(piece.first + hit.index);
            at_ = piece.stretch.at(hit.index);
        }
        add(hit);
    }
    if (piece.endsPosition()) writePosition();
    if (piece.endsPosition() && !totals_.reachedLimit) {
        totals_.positions = piece.first + piece.stretch.size();
        if (onReach_) onReach_(totals_.positions);
    }
    const Stopwatch watch;
    writer_.flush();
    totals_.outputMs += watch.ms();
    return !totals_.reachedLimit;
}

// Only in the last position does the search go on to see whether there are more. That way the
// outcome does not depend on where the pieces were cut.
void Collector::applyLimit(const Piece& piece, std::vector<Hit>& hits) {
    const u64 room = query_.limit - totals_.matches - seeds_.size();
    if (hits.empty() || hits.size() < room) return;

    std::vector<std::tuple<u32, u64, u64>> ordered;
    for (const Hit& hit : hits) {
        const Placement placed{query_.pattern.view(), piece.stretch.at(hit.index)};
        const u64 input = hit.seed + placed.term(0);
        ordered.emplace_back(hit.index, searchKey(rootOf(input), middleOf(input)), hit.seed);
    }
    std::ranges::sort(ordered);
    const u64 lastPosition = piece.first + (room == 0 ? 0 : std::get<0>(ordered[room - 1]));
    totals_.reachedLimit = hits.size() > room || lastPosition + 1 < query_.where.size();
    totals_.positions = lastPosition;

    hits.resize(room);
    for (u64 i = 0; i < room; ++i) hits[i] = {std::get<2>(ordered[i]), std::get<0>(ordered[i])};
    sortHits(hits);
}

void Collector::add(const Hit& hit) {
    if (hit.seed != kNoSeed) reference_.require(hit.seed, at_);
    if (query_.goal == Goal::seeds) {
        seeds_.push_back(hit.seed);
    } else {
        count_ += hit.count;
        smallest_ = std::min(smallest_, hit.seed);
    }
}

void Collector::writePosition() {
    if (!std::ranges::is_sorted(seeds_)) std::ranges::sort(seeds_);
    const Stopwatch watch;
    if (!seeds_.empty()) writer_.addSeeds(at_, seeds_);
    if (count_ != 0) writer_.addCount(at_, u64(count_), smallest_);
    totals_.outputMs += watch.ms();
    totals_.matches += seeds_.size() + u64(count_);
    seeds_.clear();
    count_ = 0;
    smallest_ = kNoSeed;
}

Totals Collector::finish() {
    count_ = 0;
    writePosition();
    const Stopwatch watch;
    writer_.finish();
    totals_.outputMs += watch.ms();
    totals_.isComplete = totals_.positions == query_.where.size();
    return totals_;
}

}  // namespace slime
