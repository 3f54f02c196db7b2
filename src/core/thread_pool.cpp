#include "core/thread_pool.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace slime {

u32 usableCores() {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return u32(CPU_COUNT(&allowed));
    return std::max(1U, std::thread::hardware_concurrency());
}

void parallelFor(u32 threads, u64 count, u64 grain,
                 const std::function<void(u64 begin, u64 end, u32 worker)>& work) {
    std::atomic<u64> next = 0;
    const auto takeGrains = [&](u32 worker) {
        for (u64 begin = next.fetch_add(grain); begin < count; begin = next.fetch_add(grain)) {
            work(begin, std::min(begin + grain, count), worker);
        }
    };
    const u64 workers = std::min<u64>(threads, divideRoundingUp(count, grain));
    std::vector<std::future<void>> others;
    for (u32 worker = 1; worker < workers; ++worker) {
        others.push_back(std::async(std::launch::async, takeGrains, worker));
    }
    takeGrains(0);
    for (std::future<void>& other : others) other.get();
}

}  // namespace slime
