// Turns --backend, --devices and --threads into devices.
#pragma once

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

}  // namespace slime
