// Work on long lists, shared out among threads that last only as long as it does. A short list
// starts none.
#pragma once

#include <algorithm>
#include <span>

#include "core/thread_pool.h"

namespace slime {

// So many items outweigh the start of a thread.
constexpr u64 kParallelGrain = 1 << 14;

template <class T, class Work>
void forEachInParallel(std::span<T> items, u32 threads, Work work) {
    ThreadPool(threads).forEach(items.size(), kParallelGrain, [&](u64 begin, u64 end, u32) {
        for (T& item : items.subspan(begin, end - begin)) work(item);
    });
}

// Each thread sorts a run, and then neighbouring runs are merged.
template <class T, class KeyOf = std::identity>
void sortInParallel(std::span<T> items, u32 threads, KeyOf keyOf = {}) {
    if (std::ranges::is_sorted(items, {}, keyOf)) return;
    ThreadPool pool(threads);
    u64 run = std::max(divideRoundingUp(items.size(), threads), kParallelGrain);
    pool.forEach(items.size(), run, [&](u64 begin, u64 end, u32) {
        std::ranges::sort(items.subspan(begin, end - begin), {}, keyOf);
    });
    for (; run < items.size(); run *= 2) {
        pool.forEach(items.size(), 2 * run, [&](u64 begin, u64 end, u32) {
            const std::span<T> pair = items.subspan(begin, end - begin);
            if (pair.size() <= run) return;
            std::vector<T> merged;
            merged.reserve(pair.size());
            std::ranges::merge(pair.first(run), pair.subspan(run), std::back_inserter(merged), {},
                               keyOf, keyOf);
            std::ranges::copy(merged, pair.begin());
        });
    }
}

}  // namespace slime
