// All that the GPU code knows of its vendor: a runtime and warp operations.
// cuda/nvidia and hip each supply them, and the include path picks one. Every call is checked, and
// a failure is a std::runtime_error that names it.
//
// platform.cuh has kBackendName, the handle types, launchOn and residentBlocks.
// warp.cuh has kWarpWidth, LaneMask, ballot, shuffle, syncWarp, the scans of CUB or rocPRIM, some
// bit operations and the atomics. Every lane must reach a warp operation. The host cannot trust
// kWarpWidth, since one build may serve GPUs of both widths.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>

#include "math/integers.h"
#include "platform.cuh"
#include "runtime/kernel_table.h"
#include "runtime/no_gpu.h"
#include "warp.cuh"

// A kernel's symbol is its plain name, which every compiler spells alike. So it is unique, and no
// template.
#define KERNEL extern "C" __global__

namespace slime::gpu::vendor {

struct DeviceFacts {
    std::string name;
    u32 multiprocessors;
    u32 warpWidth;
    u32 sharedBytesPerBlock;
};

// At least 1; having none is a NoGpu that says why.
u32 deviceCount();

// Makes the device current for this thread.
void useDevice(u32 device);
DeviceFacts describeDevice(u32 device);

void* allocate(size_t bytes);
void release(void* memory) noexcept;

// Host memory that the device can copy to and from without the host's help.
void* allocatePinned(size_t bytes);
void releasePinned(void* memory) noexcept;

// NOLINTBEGIN(performance-trivially-destructible): not for every vendor.
class Stream {
public:
    Stream();
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;
    ~Stream();

    void upload(void* device, const void* host, size_t bytes) const;
    void download(void* host, const void* device, size_t bytes) const;
    void zero(void* memory, size_t bytes) const;
    void wait() const;

    template <auto kKernel, class... Arguments>
    void launch(u32 blocks, u32 threads, Arguments... arguments) const {
        // Whichever vendor launches it, the table must list it.
        static_cast<void>(kKernelNumber<kKernel>);
        launchOn<kKernel>(handle_, blocks, threads, arguments...);
    }

    StreamHandle handle() const { return handle_; }

private:
    StreamHandle handle_{};
};

class Event {
public:
    Event();
    Event(const Event&) = delete;
    Event& operator=(const Event&) = delete;
    ~Event();

    void record(const Stream& stream) const;
    double msSince(const Event& earlier) const;

private:
    EventHandle handle_{};
};

// Whatever `enqueue` puts on the stream, captured and not run. Its events can still be timed.
class Graph {
public:
    struct Captured;

    Graph(const Stream& stream, const std::function<void()>& enqueue);
    Graph(const Graph&) = delete;
    Graph& operator=(const Graph&) = delete;
    ~Graph();

    void replay(const Stream& stream) const;

private:
    std::unique_ptr<Captured> captured_;
};

// Names the host calls that are made while it lives, where the vendor's profiler can show that.
class ProfilerRange {
public:
    explicit ProfilerRange(const char* name);
    ProfilerRange(const ProfilerRange&) = delete;
    ProfilerRange& operator=(const ProfilerRange&) = delete;
    ~ProfilerRange();
};

// NOLINTEND(performance-trivially-destructible)

}  // namespace slime::gpu::vendor
