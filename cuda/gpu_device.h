// The way to a GPU. This header needs no GPU compiler.
#pragma once

#include <functional>
#include <string_view>

#include "runtime/kernel_table.h"
#include "runtime/no_gpu.h"
#include "search/device.h"

namespace slime::gpu {

// The entries that each growing buffer starts with.
constexpr u64 kDefaultCapacity = u64{1} << 22;

// Empty in a build without a GPU back end.
std::string_view backendName();

// The rest throw the reason if there is no usable GPU.
u32 deviceCount();
std::unique_ptr<Device> makeDevice(u32 device, u64 firstCapacity = kDefaultCapacity);

struct LaunchTrial {
    u32 kernels;
    u32 iterations;
    // 0 waits only at the end.
    u32 syncInterval;
    u32 arraySize;

    u64 launches() const { return u64{kernels} * iterations; }
};

struct LaunchCost {
    double captureMs;
    double totalMs;
    // The array ended as those launches must leave it.
    bool verified;
};

LaunchCost measureLaunches(u32 device, const LaunchTrial& trial, bool replay,
                           const std::function<void(u32 iterationsIssued)>& onIteration);

}  // namespace slime::gpu
