#include "app/options/devices.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <stdexcept>

#include "cpu/cpu_device.h"
#include "gpu_device.h"
#include "io/text/messages.h"

namespace slime {
namespace {

constexpr i64 kLastDevice = 1023;

std::vector<u32> chooseDevices(const CommonOptions& options, DevicesWanted wanted) {
    std::vector<u32> devices;
    if (options.devices && options.devices != "all") {
        for (const std::string_view number : listOption("--devices", *options.devices, {}))
            devices.push_back(u32(integerOption("--devices", number, 0, kLastDevice)));
    } else {
        const u32 count = gpu::deviceCount();
        for (u32 device = 0; device < count; ++device) devices.push_back(device);
    }
    if (wanted == DevicesWanted::oneDevice && devices.size() > 1) {
        if (options.devices) note("Note: this runs on one GPU, number {}.", devices[0]);
        return {devices.front()};
    }
    return devices;
}

Devices openGpus(const CommonOptions& options, DevicesWanted wanted) {
    if (options.backend != "auto" && options.backend != gpu::backendName()) {
        throw std::runtime_error(options.backend == "hip" ? "this build has no HIP support"
                                                          : "this build has no CUDA support");
    }
    Devices devices;
    for (const u32 number : chooseDevices(options, wanted))
        devices.push_back(gpu::makeDevice(number));
    return devices;
}

}  // namespace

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
