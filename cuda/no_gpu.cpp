// What a build without CUDA or HIP answers when it is asked for a GPU.
#include <stdexcept>

#include "gpu_device.h"

namespace slime::gpu {

constexpr const char* kReason = "this build has no GPU support";

std::string_view backendName() { return {}; }

LaunchCost measureLaunches(u32 /*device*/, const LaunchTrial& /*trial*/, bool /*replay*/,
                           const std::function<void(u32)>& /*onIteration*/) {
    throw std::runtime_error(kReason);
}

u32 deviceCount() { throw std::runtime_error(kReason); }

std::unique_ptr<Backend> makeBackend(u32 /*device*/, u64 /*firstCapacity*/) {
    throw std::runtime_error(kReason);
}

}  // namespace slime::gpu
