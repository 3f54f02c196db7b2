// The redraw route on the GPU. Most redrawn inputs do not gain, so a warp gathers those that do and
// tests their seeds together. search/solve/redraw_route.h has the arithmetic.
#pragma once

#include "runtime/buffer.cuh"
#include "runtime/warp_queue.cuh"
#include "search/solve/redraw_route.h"

namespace slime::gpu {

struct alignas(8) Gain {
    // Whatever names the position to the queue's user.
    u32 owner;
    u32 root : kRootBits;
    u32 cell : 12;
    u32 which : 2;
};
static_assert(kMaxCells <= 1U << 12);

// jobOf(gain) gives a gain's job.
template <class JobOf>
__device__ auto makeGainQueue(QueueSlots<Gain>& slots, const PatternView& pattern,
                              const SearchTarget& target, const DeviceList<Hit>& hits,
                              JobOf jobOf) {
    return WarpQueue(slots, [&pattern, &target, &hits, jobOf](Gain gain, bool valid) {
        const Job job = jobOf(gain);
        if (valid) checkGain(Placement{pattern, job.at}, job, gain.cell, gain.which, target, hits);
    });
}

// Every lane must call it. One that is not `wanted` needs no valid cell.
template <class Queue>
__device__ void addGains(Queue& queue, bool wanted, const Placement& placed, u32 owner, u32 root,
                         u32 cell) {
    queue.addEach(wanted ? gainingRedrawsAt(placed, root, cell) : 0,
                  [&](u32 which) { return Gain{owner, root, cell, which}; });
}

}  // namespace slime::gpu
