// Keeps the first of each repeated position or seed, and their order.
#pragma once

#include <atomic>
#include <bit>
#include <utility>
#include <vector>

#include "core/parallel.h"

namespace slime {

// A Bloom filter of 16 bits or more for each value, and another of those that it had already.
class RepeatFilter {
public:
    explicit RepeatFilter(u64 values)
        : wordBits_(u32(std::bit_width(values / 2 + 1))), words_(u64{1} << wordBits_) {}

    // Any thread may add.
    void add(u64 value) {
        const auto [word, bits] = placeOf(value);
        if ((words_[word].fetch_or(bits, std::memory_order_relaxed) & bits) == bits)
            words_[word].fetch_or(bits << 32, std::memory_order_relaxed);
    }

    // True of all values that were added twice, and of about one in a hundred others.
    bool mayRepeat(u64 value) const {
        const auto [word, bits] = placeOf(value);
        return (words_[word].load(std::memory_order_relaxed) >> 32 & bits) == bits;
    }

    void prefetch(u64 value) const { __builtin_prefetch(&words_[placeOf(value).first], 1); }

private:
    std::pair<u64, u64> placeOf(u64 value) const {
        constexpr u64 kOdd = 0x9E37'79B9'7F4A'7C15;
        u64 hash = value * kOdd;
        hash = (hash ^ (hash >> 32)) * kOdd;
        const auto bit = [&](u32 shift) { return u64{1} << ((hash >> shift) & 31); };
        return {hash >> (64 - wordBits_), bit(14) | bit(20) | bit(26)};
    }

    u32 wordBits_;
    // The two filters are the halves of a word.
    std::vector<std::atomic<u64>> words_;
};

// Each with its index.
template <class T>
std::vector<std::pair<u64, u64>> possibleRepeats(const std::vector<T>& values, u32 threads) {
    constexpr u64 kAhead = 16;
    RepeatFilter filter(values.size());
    ThreadPool pool(threads);
    const auto forEachValue = [&](auto work) {
        pool.forEach(values.size(), kParallelGrain, [&](u64 begin, u64 end, u32 thread) {
            for (u64 i = begin; i < end; ++i) {
                filter.prefetch(std::bit_cast<u64>(values[std::min(i + kAhead, end - 1)]));
                work(std::bit_cast<u64>(values[i]), i, thread);
            }
        });
    };
    forEachValue([&](u64 value, u64 /*index*/, u32 /*thread*/) { filter.add(value); });
    std::vector<std::vector<std::pair<u64, u64>>> parts(threads);
    forEachValue([&](u64 value, u64 index, u32 thread) {
        if (filter.mayRepeat(value)) parts[thread].emplace_back(value, index);
    });
    for (auto& part : std::span(parts).subspan(1))
        std::ranges::copy(std::exchange(part, {}), std::back_inserter(parts[0]));
    return std::move(parts[0]);
}

template <class T>
void dropRepeats(std::vector<T>& values, u32 threads = 1) {
    std::vector<std::pair<u64, u64>> sorted = possibleRepeats(values, threads);
    sortInParallel(std::span(sorted), threads);
    std::vector<bool> isRepeat(values.size());
    u64 kept = values.size();
    for (u64 i = 1; i < sorted.size(); ++i) {
        if (sorted[i].first != sorted[i - 1].first) continue;
        isRepeat[sorted[i].second] = true;
        kept = std::min(kept, sorted[i].second);
    }
    for (u64 i = kept; i < values.size(); ++i)
        if (!isRepeat[i]) values[kept++] = values[i];
    values.resize(kept);
}

}  // namespace slime
