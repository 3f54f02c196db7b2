// Turns the roots of classes into one job for each position and root.
#include "core/thread_pool.h"
#include "cpu/solve/stages.h"

namespace slime::cpu {

std::vector<u32> activePlaces(const Classes& classes, std::span<const ClassRoots> roots,
                              bool dropRootless) {
    std::vector<u32> places;
    for (u32 place = 0; place < classes.ofPlace.size(); ++place) {
        if (!dropRootless || !roots[classes.ofPlace[place]].trueRoots.empty()) {
            places.push_back(place);
        }
    }
    return places;
}

std::optional<std::vector<Job>> expandToJobs(const Run& run, std::span<const u32> places,
                                             const Classes& classes,
                                             std::span<const ClassRoots> roots) {
    const auto rootsAt = [&](u32 place) -> const std::vector<u32>& {
        return roots[classes.ofPlace[place]].trueRoots;
    };
    std::vector<u64> starts(places.size() + 1);
    for (size_t i = 0; i < places.size(); ++i)
        starts[i + 1] = starts[i] + rootsAt(places[i]).size();
    if (starts.back() > run.batch.budget) return std::nullopt;

    std::vector<Job> jobs(starts.back());
    parallelFor(run.threads, jobs.size(), 1 << 16, [&](u64 begin, u64 end, u32) {
        u32 owner = ownerOf(begin, u32(places.size()), [&](u32 i) { return starts[i]; });
        for (u64 job = begin; job < end; ++job) {
            while (starts[owner + 1] <= job) ++owner;
            const u32 place = places[owner];
            jobs[job] = {run.batch.positions[place], place, rootsAt(place)[job - starts[owner]]};
        }
    });
    return jobs;
}

}  // namespace slime::cpu
