// Gathers the sparse set bits of a warp's lanes, so that the next step runs with every lane busy.
#pragma once

#include "runtime/threads.cuh"

namespace slime::gpu {

template <class T>
using QueueSlots = T[2 * kWarpWidth];

// Every lane must make every call. `consume(item, valid)` is reached by every lane as well.
template <class T, class Consume>
class WarpQueue {
public:
    // The slots are this warp's own, in shared memory.
    __device__ WarpQueue(QueueSlots<T>& slots, Consume consume)
        : slots_(slots), consume_(consume) {}

    __device__ void add(bool wanted, const T& item) {
        const LaneMask lanes = vendor::ballot(wanted);
        if (wanted) slots_[count_ + rankIn(lanes)] = item;
        count_ += bitCount(lanes);
        if (count_ >= kWarpWidth) take(kWarpWidth);
    }

    // Adds itemAt(bit) for each bit that is set.
    template <class Bits, class ItemAt>
    __device__ void addEach(Bits bits, ItemAt itemAt) {
        for (LaneMask lanes = vendor::ballot(bits != 0); lanes != 0;) {
            if (bits != 0) slots_[count_ + rankIn(lanes)] = itemAt(lowestBit(bits));
            count_ += bitCount(lanes);
            if (count_ >= kWarpWidth) take(kWarpWidth);
            bits &= bits - 1;
            lanes = vendor::ballot(bits != 0);
        }
    }

    __device__ void drain() {
        if (count_ != 0) take(count_);
    }

private:
    __device__ void take(u32 count) {
        count_ -= count;
        vendor::syncWarp();
        const bool valid = laneId() < count;
        const T item = slots_[count_ + (valid ? laneId() : 0)];
        vendor::syncWarp();
        consume_(item, valid);
    }

    T* slots_;
    Consume consume_;
    u32 count_ = 0;
};

}  // namespace slime::gpu
