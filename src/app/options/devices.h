// Turns --backend, --devices and --threads into devices.
#pragma once

#include <functional>
#include <span>

#include "app/options/options.h"
#include "search/device.h"

namespace slime {

// What a command takes when the options leave it open.
enum class DevicesWanted : u8 {
    oneDevice,
    everyGpu,
    // The CPU as well as every GPU.
    everything,
};

// "hip" in a build for AMD, and otherwise "cuda".
std::string gpuBackendName();

// Never empty. Says on stderr what `auto` chose, and why.
Devices openDevices(const CommonOptions& options, DevicesWanted wanted);

// The first so many GPUs that open. One that is too old or too full does not stop the others.
Devices openUsable(std::span<const u32> numbers, size_t most,
                   const std::function<std::unique_ptr<Device>(u32)>& open);

}  // namespace slime
