// Cuts long work into short launches. Windows resets a card whose launch takes two seconds, and a
// desktop stands still until then.
#pragma once

#include <algorithm>

#include "runtime/vendor.cuh"

namespace slime::gpu {

constexpr double kLaunchSeconds = 0.02;

// The share of one launch. Its end may lie beyond a list whose length only the device knows.
struct Items {
    u64 begin;
    u64 end;

    HOST_DEVICE u64 endWithin(u64 count) const { return std::min(end, count); }
};

// Calls launch(items) at least once, and leaves the last share open. An item takes one
// multiprocessor of an H100 so many seconds. A gaming card has fewer, at half that speed or more.
template <class Launch>
void inShortLaunches(const vendor::DeviceFacts& gpu, u64 count, double secondsPerItem,
                     Launch launch) {
    const u64 step = u64(std::max(1.0, gpu.multiprocessors * kLaunchSeconds / secondsPerItem));
    u64 begin = 0;
    for (; begin + step < count; begin += step) launch(Items{begin, begin + step});
    launch(Items{begin, ~u64{0}});
}

}  // namespace slime::gpu
