#include "tasks/crack/suggestions.h"

#include <algorithm>
#include <array>
#include <bit>
#include <unordered_set>
#include <utility>

#include "tasks/crack/crack.h"

namespace slime {
namespace {

// More candidates, or more chunks, would hardly change the choice.
constexpr size_t kMostSampled = 512;
constexpr size_t kMostInReach = 200'000;

// The nearest first.
std::vector<Position> unseenChunksInReach(const Observations& seen) {
    std::unordered_set<u64> met;
    for (const ObservedChunks* kind : {&seen.slime, &seen.notSlime})
        for (const Position chunk : kind->chunks) met.insert(std::bit_cast<u64>(chunk));
    const auto& visited = (seen.slime.chunks.empty() ? seen.notSlime : seen.slime).chunks;
    std::vector<Position> chunks;
    const auto add = [&](Position from, i32 dx, i32 dz) {
        const Position chunk{addWrapping(from.x, dx), addWrapping(from.z, dz)};
        if (met.insert(std::bit_cast<u64>(chunk)).second) chunks.push_back(chunk);
    };
    for (i32 ring = 1; ring <= kSuggestionReach; ++ring) {
        for (const Position from : visited) {
            if (chunks.size() >= kMostInReach) return chunks;
            for (i32 along = -ring; along < ring; ++along) {
                add(from, along, -ring);
                add(from, ring, along);
                add(from, -along, ring);
                add(from, -ring, -along);
            }
        }
    }
    return chunks;
}

std::vector<u64> sampleOf(std::span<const u64> candidates) {
    const std::vector<u64> lows = distinct48BitSeeds(candidates);
    std::vector<u64> sample(std::min(lows.size(), kMostSampled));
    for (size_t i = 0; i < sample.size(); ++i) sample[i] = lows[i * lows.size() / sample.size()];
    return sample;
}

struct TellingChunk {
    Position chunk;
    // The sampled seeds in which it is slime.
    std::vector<u16> slimeIn;
};

// The sampled seeds, in groups that no chosen chunk tells apart.
class Groups {
public:
    explicit Groups(size_t seeds) : groupOf_(seeds) { sizes_[0] = u32(seeds); }

    u32 pairsPartedBy(std::span<const u16> seeds) {
        for (const u16 seed : seeds) ++taken_[groupOf_[seed]];
        u32 pairs = 0;
        for (const u16 seed : seeds) {
            const u32 taken = std::exchange(taken_[groupOf_[seed]], 0);
            pairs += taken * (sizes_[groupOf_[seed]] - taken);
        }
        return pairs;
    }

    void part(std::span<const u16> seeds) {
        for (const u16 seed : seeds) groupOf_[seed] += kMostSampled;
        std::vector<u32> names = groupOf_;
        std::ranges::sort(names);
        sizes_ = {};
        for (u32& group : groupOf_) {
            group = u32(std::ranges::lower_bound(names, group) - names.begin());
            ++sizes_[group];
        }
    }

private:
    std::vector<u32> groupOf_;
    std::array<u32, kMostSampled> sizes_{};
    std::array<u32, kMostSampled> taken_{};
};

}  // namespace

std::vector<Position> suggestChunks(const Observations& seen, SlimeRule rule,
                                    std::span<const u64> candidates, size_t count,
                                    const Stop& stop) {
    const std::vector<u64> sample = sampleOf(candidates);
    std::vector<TellingChunk> telling;
    for (const Position chunk : unseenChunksInReach(seen)) {
        const u64 term = termX(chunk.x) + termZ(chunk.z);
        std::vector<u16> slimeIn;
        for (size_t i = 0; i < sample.size(); ++i)
            if (rule.isSlime(sample[i] + term)) slimeIn.push_back(u16(i));
        if (!slimeIn.empty() && slimeIn.size() < sample.size())
            telling.push_back({chunk, std::move(slimeIn)});
    }
    std::vector<Position> chosen;
    Groups groups(sample.size());
    while (chosen.size() < count && !telling.empty() && !stop) {
        std::vector<u32> parted(telling.size());
        std::ranges::transform(telling, parted.begin(), [&](const TellingChunk& each) {
            return groups.pairsPartedBy(each.slimeIn);
        });
        const auto most = std::ranges::max_element(parted);
        // Once all are apart, further chunks part them a second time, which guards against a wrong
        // look.
        if (*most == 0) {
            groups = Groups(sample.size());
            continue;
        }
        const auto best = telling.begin() + (most - parted.begin());
        groups.part(best->slimeIn);
        chosen.push_back(best->chunk);
        telling.erase(best);
    }
    return chosen;
}

}  // namespace slime
