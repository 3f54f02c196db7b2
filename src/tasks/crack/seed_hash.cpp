#include "tasks/crack/seed_hash.h"

#include <sha2.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>

#include "core/thread_pool.h"
#include "run/progress.h"
#include "search/crack/hash_sieve.h"
#include "tasks/common/recheck.h"

namespace slime {

i64 hashOfSeed(u64 seed) {
    static_assert(std::endian::native == std::endian::little);
    const auto bytes = std::bit_cast<std::array<u8, 8>>(seed);
    std::array<i64, SHA256_DIGEST_LENGTH / 8> digest{};
    SHA2_CTX context;
    SHA256Init(&context);
    SHA256Update(&context, bytes.data(), bytes.size());
    SHA256Final(reinterpret_cast<u8*>(digest.data()), &context);
    return digest.front();
}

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
            if (hashOfSeed(seed) == hash) found.push_back(seed);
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
        for (const i64 world : worlds)
            if (hashOfSeed(u64(world)) == hash) return world;
    }
    if (candidates.size() > kFewCandidates) return std::nullopt;
    const std::vector<u64> found = seedsWithHash(candidates, hash, threads, observer, stop).seeds;
    return found.empty() ? std::nullopt : std::optional(i64(found.front()));
}

}  // namespace slime
