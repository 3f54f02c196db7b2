// A WarpQueue whose consumer feeds another. Each drain() would repeat the code of all that follow,
// until it no longer fits the instruction cache. So here the last addition drains the queue, and
// `consume(item, valid, isLast)` passes that on.
#pragma once

#include "runtime/warp_queue.cuh"

namespace slime::gpu {

template <class T, class Consume>
class ChainedQueue {
public:
    __device__ ChainedQueue(QueueSlots<T>& slots, Consume consume)
        : slots_(slots), consume_(consume) {}

    template <class Bits, class ItemAt>
    __device__ void addEach(Bits bits, bool isLast, ItemAt itemAt) {
        LaneMask lanes = vendor::ballot(bits != 0);
        for (bool mustEnd = isLast; lanes != 0 || mustEnd;) {
            if (bits != 0) slots_[count_ + rankIn(lanes)] = itemAt(lowestBit(bits));
            count_ += bitCount(lanes);
            bits &= bits - 1;
            lanes = vendor::ballot(bits != 0);
            const bool ends = mustEnd && lanes == 0 && count_ <= kWarpWidth;
            if (count_ < kWarpWidth && !ends) continue;
            mustEnd &= !ends;
            const u32 taken = std::min(count_, u32{kWarpWidth});
            count_ -= taken;
            vendor::syncWarp();
            const T item = laneId() < taken ? slots_[count_ + laneId()] : T{};
            vendor::syncWarp();
            consume_(item, laneId() < taken, ends);
        }
    }

private:
    T* slots_;
    Consume consume_;
    u32 count_ = 0;
};

}  // namespace slime::gpu
