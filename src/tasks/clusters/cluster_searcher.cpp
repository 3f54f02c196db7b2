#include "tasks/clusters/cluster_searcher.h"

#include "core/stopwatch.h"
#include "search/scan/bedrock_table.h"
#include "tasks/common/device_task.h"
#include "tasks/common/strip_plan.h"

namespace slime {

u64 ClusterQuery::stripsPerWorld() const {
    return where.region() != nullptr ? ClusterPatches(where.region()->outline()).count()
                                     : divideRoundingUp(where.size(), kListed);
}

double ClusterQuery::modelledCoreSeconds() const {
    const bool isBedrock = rules.rule.isBedrock();
    if (where.region() == nullptr) return chunks() * (isBedrock ? 2e-6 : 5e-8);
    constexpr double kPerChunk = 4e-10;
    constexpr double kPerWorld = 1e-5;
    return chunks() * kPerChunk + double(seeds.size()) * kPerWorld +
           (isBedrock ? bedrockSecondsFor(chunks()) : 0);
}

// The share of chunks at which a cluster of some size or more starts. That of groups is fitted to
// counts, and that of rectangles is of lines alone.
u32 expectedClusterSize(ClusterKind kind, double chunks, double rank) {
    const auto shareOf = [&](double size) {
        return kind == ClusterKind::group ? 0.2 * std::pow(0.37, size) / size
                                          : 1.6 * std::pow(0.1, size);
    };
    u32 size = 1;
    while (chunks * shareOf(size + 1) >= rank) ++size;
    return size;
}

ClusterSearcher::ClusterSearcher(Device& device, const ClusterQuery& query, ClusterBoard& board)
    : query_(query),
      board_(board),
      perWorld_(query.stripsPerWorld()),
      finder_(device.clusterFinder()),
      pool_(hostThreadsFor(device.info())),
      batch_(device.info(), query.where.region() != nullptr ? 16 : 0.1) {}

u64 ClusterSearcher::stripsWanted() const {
    const double most = query_.where.region() != nullptr ? 1 << 24 : 1 << 8;
    return u64(std::clamp(batch_.work, 1.0, most));
}

// Until the board is full, every slime chunk would be a candidate. So a batch first tries a size
// that enough of its clusters should reach, and is done once the board wants nothing smaller.
bool ClusterSearcher::search(Span strips, const Stop& stop,
                             const std::function<void(SearchedPatches)>& take) {
    while (strips.count != 0) {
        const Span batch{strips.first, stripsInBatch(strips, stripsWanted(), perWorld_)};
        const double chunks = double(batch.count) * double(query_.where.size()) / double(perWorld_);
        const u32 guess =
            expectedClusterSize(query_.rules.kind, chunks, 2 * double(query_.rules.top) + 8);
        SearchedPatches searched{batch, {}, 0};
        for (u32 least = std::max(guess, board_.least());; --least) {
            if (stop) return false;
            const Stopwatch watch;
            searched.clusters = clustersIn(batch, least);
            searched.ms += watch.ms();
            if (least > board_.least()) continue;
            batch_.learn(double(batch.count), watch.ms() / 1000);
            break;
        }
        take(std::move(searched));
        strips = {strips.first + batch.count, strips.count - batch.count};
    }
    return true;
}

std::vector<ClusterSearcher::Candidate> ClusterSearcher::candidatesIn(Span strips, u32 least) {
    std::vector<Candidate> candidates;
    if (const std::vector<Position>* list = query_.where.positions()) {
        for (u64 strip = strips.first; strip < strips.first + strips.count; ++strip) {
            const std::span rest =
                std::span(*list).subspan(strip % perWorld_ * ClusterQuery::kListed);
            for (const Position chunk : rest.first(std::min(rest.size(), ClusterQuery::kListed)))
                candidates.push_back({strip, chunk});
        }
        return candidates;
    }
    const ClusterPatches patches(query_.where.region()->outline());
    const u64 world = strips.first / perWorld_;
    const Peeling batch = patches.peeling(
        query_.rules.rule,
        std::span(query_.seeds).subspan(world, divideRoundingUp(strips.count, perWorld_)),
        strips.first % perWorld_, u32(strips.count), query_.rules.kind, least);
    for (const Spot spot : finder_->candidatesOf(batch))
        candidates.push_back(
            {(world + spot.world) * perWorld_ + patches.numberOf(spot), batch.chunkOf(spot)});
    return candidates;
}

std::vector<FoundCluster> ClusterSearcher::clustersIn(Span strips, u32 least) {
    const std::vector<Candidate> candidates = candidatesIn(strips, least);
    const Region* region = query_.where.region();
    std::vector<std::vector<FoundCluster>> byThread(pool_.size());
    pool_.forEach(candidates.size(), 256, [&](u64 begin, u64 end, u32 thread) {
        for (const Candidate& candidate : std::span(candidates).subspan(begin, end - begin)) {
            const auto isWanted = [&](Position chunk) {
                return region != nullptr ? region->outline().contains(chunk)
                                         : chunk == candidate.chunk;
            };
            for (Cluster& cluster :
                 clustersAround(query_.rules.rule, query_.seeds[candidate.strip / perWorld_],
                                candidate.chunk, query_.rules.kind, least, isWanted)) {
                board_.add(cluster);
                byThread[thread].push_back({candidate.strip, std::move(cluster)});
            }
        }
    });
    std::vector<FoundCluster> found;
    for (std::vector<FoundCluster>& part : byThread)
        std::ranges::copy_if(part, std::back_inserter(found),
                             [&](const FoundCluster& each) { return board_.holds(each.cluster); });
    std::ranges::sort(found, {}, &FoundCluster::strip);
    return found;
}

}  // namespace slime
