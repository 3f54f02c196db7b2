// The plan of a search of known worlds. Each world is cut into as many *strips*, which are numbered
// through all the worlds. A unit is consecutive strips.
#pragma once

#include <fmt/format.h>

#include "core/region.h"
#include "io/journal/checksum.h"
#include "io/journal/manifest.h"
#include "io/text/messages.h"
#include "math/slime_rule.h"
#include "run/plan.h"

namespace slime {

// One core's time for a unit, where strips are short enough.
constexpr double kStripSeconds = 0.03;

struct StripLayout {
    u64 worlds;
    u64 stripsPerWorld;
    u64 stripsPerUnit;
    // In all the worlds.
    u64 positions;

    static StripLayout of(u64 worlds, u64 stripsPerWorld, double stripSeconds, u64 positions) {
        constexpr double kMostStripsPerUnit = 4096;
        const auto quick = u64(std::clamp(kStripSeconds / stripSeconds, 1.0, kMostStripsPerUnit));
        return {worlds, stripsPerWorld,
                std::max(quick, divideRoundingUp(worlds * stripsPerWorld, kMaxUnits)), positions};
    }

    static StripLayout in(const Manifest& manifest) {
        const auto number = [&](std::string_view name) { return u64(manifest.get<i64>(name)); };
        return {number("worlds"), number("strips_per_world"), number("strips_per_unit"),
                number("positions")};
    }

    u64 strips() const { return worlds * stripsPerWorld; }
};

// How many strips from the start of the span make a batch, which is whole worlds or a part of one.
inline u64 stripsInBatch(Span span, u64 wanted, u64 stripsPerWorld) {
    const u64 count = std::min(span.count, wanted);
    if (span.first % stripsPerWorld == 0 && count >= stripsPerWorld)
        return count / stripsPerWorld * stripsPerWorld;
    return std::min(count, stripsPerWorld - span.first % stripsPerWorld);
}

// How a manifest names the worlds.
inline std::string identityOf(std::span<const u64> seeds) {
    u64 checksum = kEmptyChecksum;
    for (const u64 seed : seeds) checksum = checksumOf(std::to_string(i64(seed)) + '\n', checksum);
    return fmt::format("{:016x}", checksum);
}

class StripPlan : public Plan {
public:
    explicit StripPlan(StripLayout given)
        : Plan(u32(divideRoundingUp(given.strips(), given.stripsPerUnit)), given.positions),
          layout(given) {}

    Span stripsOf(u32 firstUnit, u32 lastUnit) const {
        const u64 first = firstUnit * layout.stripsPerUnit;
        return {first, std::min((lastUnit + 1) * layout.stripsPerUnit, layout.strips()) - first};
    }

    // One for each run of consecutive units, since a shard's have gaps between them.
    std::vector<Span> stripsOf(std::span<const u32> some) const {
        std::vector<Span> spans;
        for (size_t first = 0, last = 0; first < some.size(); first = ++last) {
            while (last + 1 < some.size() && some[last + 1] == some[last] + 1) ++last;
            spans.push_back(stripsOf(some[first], some[last]));
        }
        return spans;
    }

    std::string describe(u32 first, u32 last) const override {
        const Span strips = stripsOf(first, last);
        const auto worldOf = [&](u64 strip) { return i64(strip / layout.stripsPerWorld + 1); };
        return "in world number " +
               rangeText(worldOf(strips.first), worldOf(strips.first + strips.count - 1));
    }

    void addLayoutTo(Manifest& manifest, std::span<const u64> seeds) const {
        manifest.add("seeds", identityOf(seeds)).add("worlds", layout.worlds);
        manifest.add("positions", positions).add("units", units);
        manifest.add("strips_per_world", layout.stripsPerWorld)
            .add("strips_per_unit", layout.stripsPerUnit);
    }

    StripLayout layout;
};

inline std::string nameOfWorlds(std::span<const u64> seeds, SlimeRule rule) {
    if (rule.isBedrock()) return "Bedrock edition";
    if (seeds.size() == 1) return fmt::format("the world of seed {}", i64(seeds.front()));
    return withCommas(seeds.size()) + " worlds";
}

}  // namespace slime
