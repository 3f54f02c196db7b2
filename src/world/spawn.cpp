#include "world/spawn.h"

#include <cmath>
#include <limits>
#include <numbers>

namespace slime::world {
namespace {

// Points on rings, in the game's order. Its angles are floats.
std::vector<Block> ringsOf(i32 step, i32 reach) {
    std::vector<Block> offsets;
    for (i32 radius = step; radius <= reach; radius += step) {
        // NOLINTNEXTLINE(cert-flp30-c,clang-analyzer-security.FloatLoopCounter)
        for (float angle = 0; angle <= 2 * std::numbers::pi; angle += float(step) / float(radius))
            offsets.push_back(
                {i64(std::sin(double{angle}) * radius), i64(std::cos(double{angle}) * radius)});
    }
    return offsets;
}

i64 misfitOf(Climate::Value kind, i64 value) {
    if (kind == Climate::weirdness) return gap(std::abs(value), 1600, 10'000);
    return kind == Climate::continentalness ? gap(value, -1100, 10'000) : gapToAny(value);
}

class SpawnSearch {
public:
    SpawnSearch(const Climate& climate, const Version& version)
        : climate_(climate), prefersFit_(version.prefersFitSpawnAtAnyDistance()) {
        offer({0, 0});
    }

    void sweep(std::span<const Block> offsets) {
        const Block center = best_;
        for (const auto [dx, dz] : offsets) offer({center.x + dx, center.z + dz});
    }

    Block best() const { return best_; }

private:
    i64 costOfDistance(Block at) const {
        const i64 squared = at.x * at.x + at.z * at.z;
        const double share = double(squared) / 6'250'000;
        return prefersFit_ ? squared : i64(1e8 * (share * share));
    }

    // Each part of the cost only adds to it, so most points are given up early.
    void offer(Block at) {
        i64 cost = costOfDistance(at);
        if (cost >= least_) return;
        const Climate::Place place = climate_.placeOf(at.x >> 2, at.z >> 2);
        for (const Climate::Value kind :
             {Climate::weirdness, Climate::continentalness, Climate::erosion, Climate::temperature,
              Climate::humidity}) {
            cost += misfitOf(kind, climate_.valueAt(place, kind)) * (prefersFit_ ? 2048 * 2048 : 1);
            if (cost >= least_) return;
        }
        least_ = cost;
        best_ = at;
    }

    const Climate& climate_;
    bool prefersFit_;
    Block best_{};
    i64 least_ = std::numeric_limits<i64>::max();
};

}  // namespace

Block spawnOf(const Climate& climate, const Version& version) {
    static const std::vector<Block> kWide = ringsOf(512, 2048);
    static const std::vector<Block> kClose = ringsOf(32, 512);
    SpawnSearch search(climate, version);
    search.sweep(kWide);
    search.sweep(kClose);
    return middleOfChunk(chunkOf(search.best()));
}

std::optional<Block> spawnOf(u64 seed, const Generator& generator) {
    if (generator.type == WorldType::flat) return middleOfChunk({0, 0});
    if (!generator.canBeComputed()) return std::nullopt;
    return spawnOf(Climate(seed, generator.type), generator.version);
}

}  // namespace slime::world
