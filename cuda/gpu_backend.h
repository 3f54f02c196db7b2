// The pipeline on a GPU. This header needs no GPU compiler.
#pragma once

#include <memory>

#include "search/backend.h"

namespace slime::gpu {

// The entries that each growing buffer starts with.
constexpr u64 kDefaultCapacity = u64{1} << 22;

// Both throw the reason if there is no usable GPU.
u32 deviceCount();
std::unique_ptr<Backend> makeBackend(u32 device, u64 firstCapacity = kDefaultCapacity);

}  // namespace slime::gpu
