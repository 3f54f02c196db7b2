// The CPU as a device.
#pragma once

#include "search/device.h"

namespace slime::cpu {

std::unique_ptr<Device> makeDevice(u32 threads);

// For the rest of the process.
void avoidAvx512();

}  // namespace slime::cpu
