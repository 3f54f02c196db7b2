#include "tasks/crack/seed_hash.h"

#include <algorithm>
#include <atomic>

#include "core/thread_pool.h"
#include "run/progress.h"
#include "search/crack/hash_sieve.h"
#include "tasks/common/recheck.h"
#include "world/random.h"

namespace slime {

Cracked seedsWithHash(std::span<const u64> candidates, i64 hash, u32 threads, Observer& observer,
                      const Stop& stop) {
    const std::vector<u64> lows = distinct48BitSeeds(candidates);
    Progress progress({observer, "hashing", double(lows.size())});
    std::mutex mutex;
    std::vector<u64> found;
    ThreadPool(threads).forEach(lows.size(), 1, [&](u64 index, u64 /*end*/, u32 /*thread*/) {
        if (stop) return;
        for (const u64 seed : seedsWithHalfOfHash(lows[index], hash)) {
            const std::scoped_lock lock(mutex);
            if (world::hashOfSeed(seed) == hash) found.push_back(seed);
        }
        progress.done += 1;
    });
    std::ranges::sort(found, {}, [](u64 seed) { return i64(seed); });
    return {found, progress.done == double(lows.size())};
}

std::optional<i64> likelySeedWithHash(std::span<const u64> candidates, i64 hash, u32 threads,
                                      Observer& observer, const Stop& stop) {
    constexpr size_t kFewCandidates = 2000;
    for (const u64 seed : candidates) {
        std::vector<i64> worlds = {i64(seed), i64(seed | ~kSeedMask)};
        appendRolledWorlds(seed & kSeedMask, worlds);
        for (const i64 full : worlds)
            if (world::hashOfSeed(u64(full)) == hash) return full;
    }
    if (candidates.size() > kFewCandidates) return std::nullopt;
    const std::vector<u64> found = seedsWithHash(candidates, hash, threads, observer, stop).seeds;
    return found.empty() ? std::nullopt : std::optional(i64(found.front()));
}

}  // namespace slime
