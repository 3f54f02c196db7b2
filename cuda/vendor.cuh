// All that the GPU code knows of NVIDIA: the runtime, warp operations and four CUB primitives.
// Every call is checked, and a failure is a std::runtime_error that names it.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "math/integers.h"

namespace slime::gpu::vendor {

constexpr std::string_view kBackendName = "cuda";

// Inside a kernel. The warp operations must be reached by every lane.

constexpr u32 kWarpWidth = 32;
using LaneMask = u32;
constexpr LaneMask kAllLanes = ~LaneMask{0};

__device__ inline LaneMask ballot(bool vote) { return __ballot_sync(kAllLanes, int(vote)); }
__device__ inline u32 shuffle(u32 value, u32 lane) {
    return __shfl_sync(kAllLanes, value, int(lane));
}
__device__ inline void syncWarp() { __syncwarp(); }
__device__ inline u32 bitCount(u32 bits) { return u32(__popc(bits)); }
__device__ inline u32 lowestBit(u32 bits) { return u32(__ffs(i32(bits)) - 1); }
__device__ inline u32 lowestBit(u64 bits) { return u32(__ffsll(i64(bits)) - 1); }

__device__ inline u64 fetchAdd(u64* counter, u64 amount) {
    return atomicAdd(reinterpret_cast<unsigned long long*>(counter), amount);
}

// On the host.

struct DeviceFacts {
    std::string name;
    u32 multiprocessors;
};

// At least 1; having none is an error that says why.
u32 deviceCount();

// Makes the device current for this thread.
void useDevice(u32 device);
DeviceFacts describeDevice(u32 device);

void* allocate(size_t bytes);
void release(void* memory) noexcept;

// Host memory that the device can copy to and from without the host's help.
void* allocatePinned(size_t bytes);
void releasePinned(void* memory) noexcept;

void check(cudaError_t status, const char* action);

class Stream {
public:
    Stream();
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;
    ~Stream();

    void copy(void* to, const void* from, size_t bytes) const;
    void zero(void* memory, size_t bytes) const;
    void wait() const;

    template <class... Parameters, class... Arguments>
    void launch(void (*kernel)(Parameters...), u32 blocks, u32 threads,
                Arguments... arguments) const {
        kernel<<<blocks, threads, 0, handle_>>>(arguments...);
        check(cudaGetLastError(), "launch a kernel");
    }

    cudaStream_t handle() const { return handle_; }

private:
    cudaStream_t handle_ = nullptr;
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
    cudaEvent_t handle_ = nullptr;
};

// Whatever `enqueue` puts on the stream, captured and not run.
class Graph {
public:
    Graph(const Stream& stream, const std::function<void()>& enqueue);
    Graph(const Graph&) = delete;
    Graph& operator=(const Graph&) = delete;
    ~Graph();

    void replay(const Stream& stream) const;

private:
    cudaGraphExec_t handle_ = nullptr;
};

// Names the host calls that are made while it lives.
class ProfilerRange {
public:
    explicit ProfilerRange(const char* name);
    ProfilerRange(const ProfilerRange&) = delete;
    ProfilerRange& operator=(const ProfilerRange&) = delete;
    ~ProfilerRange();
};

template <class Kernel>
u32 blocksPerMultiprocessor(Kernel kernel, u32 threads) {
    int blocks = 0;
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, int(threads), 0),
          "size a kernel");
    return u32(blocks);
}

// With no memory, a primitive only sets `bytes` to what it needs.
struct Scratch {
    void* memory = nullptr;
    size_t bytes = 0;
};

void sortPairs(Scratch& scratch, const Stream& stream, const u64* keys, const u32* values,
               u32 count, int keyBits, u64* sortedKeys, u32* sortedValues);
void runLengths(Scratch& scratch, const Stream& stream, const u64* keys, u32 count, u64* runKeys,
                u64* lengths, u32* runCount);
void exclusiveSum(Scratch& scratch, const Stream& stream, const u64* values, u32 count, u64* sums);
void selectFlagged(Scratch& scratch, const Stream& stream, const u32* values, const u8* flags,
                   u32 count, u32* selected, u32* selectedCount);

}  // namespace slime::gpu::vendor
