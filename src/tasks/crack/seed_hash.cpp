#include "tasks/crack/seed_hash.h"

#include <nettle/sha2.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>

#include "core/thread_pool.h"
#include "run/progress.h"
#include "tasks/recheck.h"

namespace slime {

i64 hashOfSeed(u64 seed) {
    static_assert(std::endian::native == std::endian::little);
    const auto bytes = std::bit_cast<std::array<u8, 8>>(seed);
    std::array<u8, 8> digest{};
    sha256_ctx context;
    sha256_init(&context);
    sha256_update(&context, bytes.size(), bytes.data());
    sha256_digest(&context, digest.size(), digest.data());
    return std::bit_cast<i64>(digest);
}

Cracked seedsWithHash(std::span<const u64> candidates, i64 hash, u32 threads, const Stop& stop) {
    const std::vector<u64> lows = distinct48BitSeeds(candidates);
    Progress progress({.label = "hashing", .total = double(lows.size())});
    std::mutex mutex;
    std::vector<u64> found;
    ThreadPool(threads).forEach(lows.size(), 1, [&](u64 index, u64 /*end*/, u32 /*thread*/) {
        if (stop) return;
        for (u64 high = 0; high < 1 << 16; ++high) {
            if (hashOfSeed(high << 48 | lows[index]) != hash) continue;
            const std::scoped_lock lock(mutex);
            found.push_back(high << 48 | lows[index]);
        }
        progress.done += 1;
    });
    std::ranges::sort(found, {}, [](u64 seed) { return i64(seed); });
    return {found, progress.done == double(lows.size())};
}

std::optional<i64> likelySeedWithHash(std::span<const u64> candidates, i64 hash, u32 threads,
                                      const Stop& stop) {
    constexpr size_t kFewCandidates = 2000;
    for (const u64 seed : candidates) {
        std::vector<i64> worlds = {i64(seed), i64(seed | ~kSeedMask)};
        appendRolledWorlds(seed & kSeedMask, worlds);
        for (const i64 world : worlds)
            if (hashOfSeed(u64(world)) == hash) return world;
    }
    if (candidates.size() > kFewCandidates) return std::nullopt;
    const std::vector<u64> found = seedsWithHash(candidates, hash, threads, stop).seeds;
    return found.empty() ? std::nullopt : std::optional(i64(found.front()));
}

}  // namespace slime
