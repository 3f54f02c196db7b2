// Turns the roots of classes into one job for each position and root.
#include "cpu/solve/stages.h"

namespace slime::cpu {

std::vector<u32> activeIndices(const Classes& classes, std::span<const ClassRoots> roots,
                               bool dropRootless) {
    std::vector<u32> indices;
    for (u32 index = 0; index < classes.ofIndex.size(); ++index)
        if (!dropRootless || !roots[classes.ofIndex[index]].trueRoots.empty())
            indices.push_back(index);
    return indices;
}

std::optional<std::vector<Job>> expandToJobs(const BatchRun& run, std::span<const u32> indices,
                                             const Classes& classes,
                                             std::span<const ClassRoots> roots) {
    const auto rootsAt = [&](u32 index) -> const std::vector<u32>& {
        return roots[classes.ofIndex[index]].trueRoots;
    };
    std::vector<u64> starts(indices.size() + 1);
    for (size_t i = 0; i < indices.size(); ++i)
        starts[i + 1] = starts[i] + rootsAt(indices[i]).size();
    if (starts.back() > run.budget) return std::nullopt;

    std::vector<Job> jobs(starts.back());
    run.pool.forEach(jobs.size(), 1 << 16, [&](u64 begin, u64 end, u32) {
        u32 owner = ownerOf(begin, u32(indices.size()), [&](u32 i) { return starts[i]; });
        for (u64 job = begin; job < end; ++job) {
            while (starts[owner + 1] <= job) ++owner;
            const u32 index = indices[owner];
            jobs[job] = {run.batch.positions[index], index, rootsAt(index)[job - starts[owner]]};
        }
    });
    return jobs;
}

}  // namespace slime::cpu
