#include "app/options/devices.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <numeric>
#include <stdexcept>

#include "cpu/cpu_device.h"
#include "gpu_device.h"
#include "io/text/messages.h"

namespace slime {
namespace {

constexpr i64 kLastDevice = 1023;

std::vector<u32> gpuNumbers(const CommonOptions& options) {
    std::vector<u32> numbers;
    if (options.devices && options.devices != "all") {
        for (const std::string_view number : listOption("--devices", *options.devices, {}))
            numbers.push_back(u32(integerOption("--devices", number, 0, kLastDevice)));
        return numbers;
    }
    numbers.resize(gpu::deviceCount());
    std::iota(numbers.begin(), numbers.end(), 0U);
    return numbers;
}

Devices openGpus(const CommonOptions& options, DevicesWanted wanted) {
    if (options.backend != "auto" && options.backend != gpu::backendName()) {
        throw std::runtime_error(options.backend == "hip" ? "this build has no HIP support"
                                                          : "this build has no CUDA support");
    }
    const auto open = [](u32 number) { return gpu::makeDevice(number); };
    std::vector<u32> numbers = gpuNumbers(options);
    const bool wantsOne = wanted == DevicesWanted::oneDevice;
    if (!options.devices) return openUsable(numbers, wantsOne ? 1 : numbers.size(), open);
    if (wantsOne && numbers.size() > 1) {
        note("Note: this runs on one GPU, number {}.", numbers[0]);
        numbers.resize(1);
    }
    Devices devices;
    std::ranges::transform(numbers, std::back_inserter(devices), open);
    return devices;
}

}  // namespace

Devices openUsable(std::span<const u32> numbers, size_t most,
                   const std::function<std::unique_ptr<Device>(u32)>& open) {
    Devices devices;
    std::vector<std::string> failures;
    for (const u32 number : numbers) {
        if (devices.size() == most) break;
        try {
            devices.push_back(open(number));
        } catch (const std::runtime_error& error) {
            failures.push_back(fmt::format("GPU {}: {}", number, error.what()));
        }
    }
    if (devices.empty()) fail("{}", fmt::join(failures, "; "));
    for (const std::string& failure : failures) note("Note: leaving out {}.", failure);
    return devices;
}

std::string gpuBackendName() {
    return std::string(gpu::backendName().empty() ? "cuda" : gpu::backendName());
}

Devices openDevices(const CommonOptions& options, DevicesWanted wanted) {
    const u32 threads = options.threadCount();
    const bool isAuto = options.backend == "auto";
    const bool namesGpus = options.devices && options.devices != "all";
    Devices devices;
    std::string whyNoGpu;
    try {
        if (options.backend != "cpu") devices = openGpus(options, wanted);
    } catch (const std::runtime_error& error) {
        if (!isAuto || namesGpus)
            fail("the {} back end cannot run: {}", isAuto ? gpuBackendName() : options.backend,
                 error.what());
        whyNoGpu = fmt::format(" (no GPU: {})", error.what());
    }
    if (devices.empty() || (isAuto && wanted == DevicesWanted::everything)) {
        if (options.noAvx512) cpu::avoidAvx512();
        devices.push_back(cpu::makeDevice(threads));
    }
    for (const Kernel* kernel : options.kernelsOr({})) {
        const DeviceInfo first = devices.front()->info();
        if (kernel->fits(first.hardware)) continue;
        fail("the kernel {} {}", kernel->name,
             first.isGpu() ? "needs more shared memory than this GPU has" : "runs on a GPU only");
    }
    if (isAuto) {
        std::vector<std::string> names;
        for (const auto& device : devices) names.push_back(device->info().device);
        note("Using {}{}.", fmt::join(names, " and "), whyNoGpu);
    }
    return devices;
}

}  // namespace slime
