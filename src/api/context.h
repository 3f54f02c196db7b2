// The devices that requests run on. Each starts when it is first needed, and is then kept.
#pragma once

#include <functional>
#include <future>
#include <span>

#include "platform/process.h"
#include "run/observer.h"
#include "search/device.h"

namespace slime {

struct DeviceChoice {
    // "auto", "cpu", "cuda" or "hip".
    std::string backend = "auto";
    // If given, these GPUs, or for none all of them. Otherwise those that can be used.
    std::optional<std::vector<u32>> gpus = {};
    u32 threads = usableCores();
};

// What a request takes when the choice leaves it open.
enum class DevicesWanted : u8 {
    // See Context::cpuWillDo.
    cpu,
    oneDevice,
    everyGpu,
    // The CPU as well as every GPU.
    everything,
};

// "hip" in a build for AMD, and otherwise "cuda".
std::string gpuBackendName();

class Context {
public:
    explicit Context(DeviceChoice choice = {}) : choice_(std::move(choice)) {}
    // Every request runs on these.
    explicit Context(Devices given) : given_(std::move(given)) {}

    u32 threads() const { return choice_.threads; }

    // Whether the choice is open, and the CPU would be done before a GPU could have started.
    bool cpuWillDo(double coreSeconds, std::span<const Kernel* const> kernels) const;

    // Starts them in the background, for a request that is not ready yet. It reports no failure,
    // which devices() will meet again.
    void startGpusEarly();

    // Never empty, and able to run the kernels. A note says what `auto` has chosen, and why.
    Devices devices(DevicesWanted wanted, std::span<const Kernel* const> kernels,
                    Observer& observer);

private:
    Devices choose(DevicesWanted wanted, Observer& observer);
    Devices gpus(bool wantsOne, Observer& observer);
    void startGpus(bool wantsOne, Observer& observer);
    std::vector<u32> gpuNumbers() const;

    DeviceChoice choice_;
    Devices given_;
    std::shared_ptr<Device> cpu_;
    Devices gpus_;
    bool hasEveryGpu_ = false;
    // Once `auto` has found none.
    std::optional<std::string> whyNoGpu_;
    std::string lastNote_;
    std::future<void> earlyStart_;
};

// The first so many GPUs that open. One that is too old or too full does not stop the others.
Devices openUsable(std::span<const u32> numbers, size_t most,
                   const std::function<std::unique_ptr<Device>(u32)>& open, Observer& observer);

}  // namespace slime
