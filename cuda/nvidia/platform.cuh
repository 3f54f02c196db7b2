// How a kernel is launched through NVIDIA's driver. Each kernel file is compiled twice: by nvcc
// into device code alone, and as plain C++ for the host, which finds each kernel there by its name.
#pragma once

#include <array>
#include <string_view>

#include "runtime/kernel_table.h"

struct CUstream_st;
struct CUevent_st;

namespace slime::gpu::vendor {

constexpr std::string_view kBackendName = "cuda";

using StreamHandle = CUstream_st*;
using EventHandle = CUevent_st*;

// These two take a kernel's number, and the device that is current.
void launchNumbered(u32 kernel, StreamHandle stream, u32 blocks, u32 threads, void** arguments);
u32 residentBlocksOfNumbered(u32 kernel, u32 threads);

template <class Kernel>
struct Launcher;

// The driver copies raw bytes, so each argument first becomes its parameter's type.
template <class... Parameters>
struct Launcher<void (*)(Parameters...)> {
    static void launch(u32 kernel, StreamHandle stream, u32 blocks, u32 threads,
                       Parameters... arguments) {
        std::array<void*, sizeof...(Parameters)> addresses = {static_cast<void*>(&arguments)...};
        launchNumbered(kernel, stream, blocks, threads, addresses.data());
    }
};

template <auto kKernel, class... Arguments>
void launchOn(StreamHandle stream, u32 blocks, u32 threads, Arguments... arguments) {
    Launcher<decltype(kKernel)>::launch(kKernelNumber<kKernel>, stream, blocks, threads,
                                        arguments...);
}

// On one multiprocessor.
template <auto kKernel>
u32 residentBlocks(u32 threads) {
    return residentBlocksOfNumbered(kKernelNumber<kKernel>, threads);
}

}  // namespace slime::gpu::vendor
