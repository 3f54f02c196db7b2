// What a build without CUDA or HIP answers when it is asked for a GPU.
#include "gpu_device.h"

namespace slime::gpu {

constexpr const char* kReason = "this build has no GPU support";

std::string_view backendName() { return {}; }

LaunchCost measureLaunches(u32 /*device*/, const LaunchTrial& /*trial*/, bool /*replay*/,
                           const std::function<void(u32)>& /*onIteration*/) {
    throw NoGpu(kReason);
}

u32 deviceCount() { throw NoGpu(kReason); }

std::unique_ptr<Device> makeDevice(u32 /*device*/, u64 /*firstCapacity*/) { throw NoGpu(kReason); }

}  // namespace slime::gpu
