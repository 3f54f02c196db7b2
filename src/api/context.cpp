#include "api/context.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "cpu/cpu_device.h"
#include "gpu_device.h"
#include "io/text/messages.h"

namespace slime {

std::string gpuBackendName() {
    return std::string(gpu::backendName().empty() ? "cuda" : gpu::backendName());
}

bool Context::cpuWillDo(double coreSeconds, std::span<const Kernel* const> kernels) const {
    // Starting takes about 0.4 s. The rest allows for threads that share a core.
    constexpr double kSecondsBeforeGpu = 0.25;
    constexpr double kSecondsBesideStartedGpu = 0.01;
    const bool isOpen =
        given_.empty() && choice_.backend == "auto" && !choice_.gpus && kernels.empty();
    return isOpen && coreSeconds / choice_.threads <=
                         (gpus_.empty() ? kSecondsBeforeGpu : kSecondsBesideStartedGpu);
}

Devices Context::devices(DevicesWanted wanted, std::span<const Kernel* const> kernels,
                         Observer& observer) {
    if (!given_.empty()) return given_;
    Devices chosen = choose(wanted, observer);
    const DeviceInfo first = chosen.front()->info();
    for (const Kernel* kernel : kernels) {
        if (kernel->fits(first.hardware)) continue;
        fail("the kernel {} {}", kernel->name,
             first.isGpu() ? "needs more shared memory than this GPU has" : "runs on a GPU only");
    }
    if (choice_.backend != "auto" || wanted == DevicesWanted::cpu) return chosen;
    std::vector<std::string> names;
    for (const auto& device : chosen) names.push_back(device->info().device);
    const std::string text = fmt::format("Using {}{}.", fmt::join(names, " and "),
                                         whyNoGpu_ ? " (no GPU: " + *whyNoGpu_ + ')' : "");
    if (std::exchange(lastNote_, text) != text) observer.note(text);
    return chosen;
}

Devices Context::choose(DevicesWanted wanted, Observer& observer) {
    Devices chosen;
    if (choice_.backend != "cpu" && wanted != DevicesWanted::cpu)
        chosen = gpus(wanted == DevicesWanted::oneDevice, observer);
    if (chosen.empty() || (choice_.backend == "auto" && wanted == DevicesWanted::everything)) {
        if (!cpu_) cpu_ = cpu::makeDevice(choice_.threads);
        chosen.push_back(cpu_);
    }
    return chosen;
}

// Empty only if the CPU may stand in.
Devices Context::gpus(bool wantsOne, Observer& observer) {
    try {
        if (!whyNoGpu_ && !hasEveryGpu_ && (gpus_.empty() || !wantsOne))
            startGpus(wantsOne, observer);
    } catch (const std::runtime_error& error) {
        const bool isAuto = choice_.backend == "auto";
        if (!isAuto || (choice_.gpus && !choice_.gpus->empty()))
            fail("the {} back end cannot run: {}", isAuto ? gpuBackendName() : choice_.backend,
                 error.what());
        whyNoGpu_ = error.what();
    }
    return wantsOne && !gpus_.empty() ? Devices{gpus_.front()} : gpus_;
}

std::vector<u32> Context::gpuNumbers() const {
    if (choice_.backend != "auto" && choice_.backend != gpu::backendName())
        fail("this build has no {} support", choice_.backend == "hip" ? "HIP" : "CUDA");
    std::vector<u32> numbers = choice_.gpus.value_or(std::vector<u32>());
    if (numbers.empty()) {
        numbers.resize(gpu::deviceCount());
        std::iota(numbers.begin(), numbers.end(), 0U);
    }
    return numbers;
}

// The driver keeps a GPU that it has started, whatever becomes of the device.
void Context::startGpusEarly() {
    if (earlyStart_.valid() || !given_.empty() || choice_.backend == "cpu") return;
    earlyStart_ = std::async(std::launch::async, [this] {
        for (const u32 number : gpuNumbers()) gpu::makeDevice(number);
    });
}

void Context::startGpus(bool wantsOne, Observer& observer) {
    if (earlyStart_.valid()) earlyStart_.wait();
    const std::vector<u32> numbers = gpuNumbers();
    const size_t most = wantsOne ? 1 : numbers.size();
    const auto open = [](u32 number) { return gpu::makeDevice(number); };
    gpus_.clear();
    Devices started;
    if (choice_.gpus) {
        if (most < numbers.size())
            observer.say("Note: this runs on one GPU, number {}.", numbers[0]);
        for (const u32 number : std::span(numbers).first(most)) started.push_back(open(number));
    } else {
        started = openUsable(numbers, most, open, observer);
    }
    gpus_ = std::move(started);
    hasEveryGpu_ = most == numbers.size();
}

Devices openUsable(std::span<const u32> numbers, size_t most,
                   const std::function<std::unique_ptr<Device>(u32)>& open, Observer& observer) {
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
    for (const std::string& failure : failures) observer.say("Note: leaving out {}.", failure);
    return devices;
}

}  // namespace slime
