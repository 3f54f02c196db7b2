// Starts NVIDIA GPUs, loads the kernels onto them, and launches those.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <mutex>

#include "nvidia/device_code.h"
#include "nvidia/driver.h"
#include "runtime/vendor.cuh"

namespace slime::gpu::vendor {
namespace {

// A GPU's context and kernels last as long as the process.
struct StartedGpu {
    std::mutex starting;
    CUcontext context = nullptr;
    // By their numbers.
    std::vector<CUfunction> kernels;
};

thread_local const StartedGpu* current = nullptr;

class Card {
public:
    explicit Card(u32 device) {
        check(driver().cuDeviceGet(&handle_, int(device)), "find the GPU");
    }

    DeviceFacts facts() const {
        return {name(), attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
                attribute(CU_DEVICE_ATTRIBUTE_WARP_SIZE),
                attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK)};
    }

    void start(StartedGpu& gpu) const {
        if (architecture() < architectures().front()) failOnArchitecture();
        CUcontext context = nullptr;
        check(driver().cuDevicePrimaryCtxRetain(&context, handle_), "start the GPU");
        try {
            check(driver().cuCtxSetCurrent(context), "select the GPU");
            gpu.kernels = loadKernels();
        } catch (...) {
            // A card that is left out must not hold memory for us.
            driver().cuDevicePrimaryCtxRelease(handle_);
            throw;
        }
        gpu.context = context;
    }

private:
    std::string name() const {
        std::array<char, 256> text{};
        check(driver().cuDeviceGetName(text.data(), text.size(), handle_), "describe the GPU");
        return text.data();
    }

    u32 attribute(CUdevice_attribute which) const {
        int value = 0;
        check(driver().cuDeviceGetAttribute(&value, which, handle_), "describe the GPU");
        return u32(value);
    }

    u32 architecture() const {
        return 10 * attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
               attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
    }

    // All of them now, and not one by one in the middle of a first run.
    std::vector<CUfunction> loadKernels() const {
        CUmodule module = nullptr;
        const CUresult status = driver().cuModuleLoadData(&module, deviceCode());
        if (status == CUDA_ERROR_NO_BINARY_FOR_GPU) failOnArchitecture();
        check(status, "load the kernels");
        std::vector<CUfunction> kernels;
        for (const KernelEntry& entry : kernelTable())
            check(driver().cuModuleGetFunction(&kernels.emplace_back(), module, entry.name.c_str()),
                  "find a kernel");
        return kernels;
    }

    [[noreturn]] void failOnArchitecture() const {
        // The first with the dot product instructions.
        constexpr u32 kOldestSupported = 61;
        const auto capability = [](u32 number) {
            return fmt::format("{}.{}", number / 10, number % 10);
        };
        std::vector<std::string> built;
        std::ranges::transform(architectures(), std::back_inserter(built), capability);
        const std::string need =
            architecture() < kOldestSupported
                ? fmt::format("this program needs {} or later, as from the GTX 10 series on",
                              capability(kOldestSupported))
                : fmt::format("this build has kernels only for {}", fmt::join(built, ", "));
        throw std::runtime_error(fmt::format("the {} has compute capability {}, and {}", name(),
                                             capability(architecture()), need));
    }

    CUdevice handle_ = 0;
};

}  // namespace

u32 deviceCount() {
    const CUresult status = driver().cuInit(0);
    if (status == CUDA_ERROR_NO_DEVICE) throw NoGpu("no NVIDIA GPU was found");
    check(status, "find a GPU");
    int count = 0;
    check(driver().cuDeviceGetCount(&count), "count the GPUs");
    if (count == 0) throw NoGpu("no NVIDIA GPU was found");
    return u32(count);
}

void useDevice(u32 device) {
    static std::vector<StartedGpu> gpus(deviceCount());
    StartedGpu& gpu = gpus.at(device);
    const std::lock_guard lock(gpu.starting);
    if (gpu.context == nullptr) Card(device).start(gpu);
    check(driver().cuCtxSetCurrent(gpu.context), "select the GPU");
    current = &gpu;
}

DeviceFacts describeDevice(u32 device) {
    useDevice(device);
    return Card(device).facts();
}

void launchNumbered(u32 kernel, StreamHandle stream, u32 blocks, u32 threads, void** arguments) {
    check(driver().cuLaunchKernel(current->kernels[kernel], blocks, 1, 1, threads, 1, 1, 0, stream,
                                  arguments, nullptr),
          "launch a kernel");
}

u32 residentBlocksOfNumbered(u32 kernel, u32 threads) {
    int blocks = 0;
    check(driver().cuOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, current->kernels[kernel],
                                                               int(threads), 0),
          "size a kernel");
    return u32(blocks);
}

}  // namespace slime::gpu::vendor
