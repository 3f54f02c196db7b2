#include "gpu_device.h"
#include "runtime/gpu.cuh"

namespace slime::gpu {
namespace {

KERNEL void reportWarpWidth(u32* width) { *width = kWarpWidth; }

}  // namespace

Gpu::Gpu(u32 device, u64 capacity)
    : number(device), facts(vendor::describeDevice(device)), firstCapacity(capacity) {
    // Kernels built for the wrong width would lose seeds without a sign.
    Buffer<u32> width;
    stream.launch<reportWarpWidth>(1, 1, width.reserve(1));
    if (width.download(stream, 1).front() != facts.warpWidth)
        throw std::runtime_error("this build's kernels have another warp width than the GPU");
}

std::string_view backendName() { return vendor::kBackendName; }

u32 deviceCount() { return vendor::deviceCount(); }

std::unique_ptr<Device> makeDevice(u32 device, u64 firstCapacity) {
    const u32 count = deviceCount();
    if (device >= count) {
        throw std::runtime_error("there is no GPU " + std::to_string(device) + "; the last is " +
                                 std::to_string(count - 1));
    }
    return std::make_unique<Gpu>(device, firstCapacity);
}

}  // namespace slime::gpu
