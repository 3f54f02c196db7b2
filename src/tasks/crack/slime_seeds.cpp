#include "tasks/crack/slime_seeds.h"

#include "core/thread_pool.h"
#include "run/progress.h"
#include "tasks/crack/chunk_judge.h"

namespace slime {

Cracked slimeSeedsOf(u64 world, const Observations& seen, u32 threads, Observer& observer,
                     const Stop& stop) {
    const ChunkJudge judge(seen);
    Progress progress({observer, "crack", kRootCount});
    std::mutex mutex;
    std::vector<u64> found;
    std::atomic<bool> isFull = false;
    ThreadPool(threads).forEach(kRootCount, 64, [&](u64 begin, u64 end, u32 /*thread*/) {
        for (u64 root = begin; root < end; ++root) {
            if (!judge.mayAllowRootOf(world, SlimeRule(i32(root)))) continue;
            if (stop || isFull) return;
            for (u64 value = root; value >> 32 == 0; value += kRootCount) {
                if (!judge.allows(world, SlimeRule(i32(value)))) continue;
                const std::scoped_lock lock(mutex);
                found.push_back(signExtend(u32(value)));
                isFull = found.size() > kMaxCrackedSeeds;
            }
        }
        progress.done += double(end - begin);
    });
    std::ranges::sort(found, {}, [](u64 value) { return i64(value); });
    return {found, progress.done == kRootCount};
}

}  // namespace slime
