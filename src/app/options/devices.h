// Turns --backend, --devices and --threads into back ends.
#pragma once

#include <memory>
#include <vector>

#include "app/options/options.h"
#include "search/solve/seed_solver.h"

namespace slime {

using Backends = std::vector<std::unique_ptr<Backend>>;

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
Backends openBackends(const CommonOptions& options, DevicesWanted wanted);

}  // namespace slime
