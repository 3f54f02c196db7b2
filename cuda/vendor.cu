#include "vendor.cuh"

#include <nvtx3/nvToolsExt.h>

#include <cstdlib>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_run_length_encode.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <stdexcept>

namespace slime::gpu::vendor {
namespace {

__global__ void probe() {}

}  // namespace

void check(cudaError_t status, const char* action) {
    if (status == cudaSuccess) return;
    // Clear the error, or the next launch would report it as its own.
    static_cast<void>(cudaGetLastError());
    throw std::runtime_error(std::string("CUDA could not ") + action + ": " +
                             cudaGetErrorString(status));
}

u32 deviceCount() {
    // Load the kernels with the context, and not one by one in the middle of a first run.
    setenv("CUDA_MODULE_LOADING", "EAGER", 0);
    int driverVersion = 0;
    check(cudaDriverGetVersion(&driverVersion), "ask for the driver");
    if (driverVersion == 0) throw std::runtime_error("no NVIDIA driver is installed");
    int count = 0;
    check(cudaGetDeviceCount(&count), "find a GPU");
    return u32(count);
}

void useDevice(u32 device) { check(cudaSetDevice(int(device)), "select the GPU"); }

DeviceFacts describeDevice(u32 device) {
    useDevice(device);
    cudaFuncAttributes attributes{};
    check(cudaFuncGetAttributes(&attributes, probe), "load this build's kernels on the GPU");
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, int(device)), "describe the GPU");
    return {properties.name, u32(properties.multiProcessorCount)};
}

void* allocate(size_t bytes) {
    void* memory = nullptr;
    check(cudaMalloc(&memory, bytes), "allocate GPU memory");
    return memory;
}

void* allocatePinned(size_t bytes) {
    void* memory = nullptr;
    check(cudaMallocHost(&memory, bytes), "allocate pinned memory");
    return memory;
}

// Destructors cannot report. A fault that makes them fail has been thrown by a checked call.
void release(void* memory) noexcept { static_cast<void>(cudaFree(memory)); }
void releasePinned(void* memory) noexcept { static_cast<void>(cudaFreeHost(memory)); }
Graph::~Graph() { static_cast<void>(cudaGraphExecDestroy(handle_)); }
Stream::~Stream() { static_cast<void>(cudaStreamDestroy(handle_)); }
Event::~Event() { static_cast<void>(cudaEventDestroy(handle_)); }

Stream::Stream() {
    check(cudaStreamCreateWithFlags(&handle_, cudaStreamNonBlocking), "create a stream");
}

void Stream::copy(void* to, const void* from, size_t bytes) const {
    if (bytes != 0) check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, handle_), "copy");
}

void Stream::zero(void* memory, size_t bytes) const {
    check(cudaMemsetAsync(memory, 0, bytes, handle_), "clear GPU memory");
}

void Stream::wait() const { check(cudaStreamSynchronize(handle_), "finish its work"); }

Event::Event() { check(cudaEventCreate(&handle_), "create an event"); }

void Event::record(const Stream& stream) const {
    // In a graph, only an external event can be timed.
    cudaStreamCaptureStatus capture{};
    check(cudaStreamIsCapturing(stream.handle(), &capture), "ask about a capture");
    const auto flags =
        capture == cudaStreamCaptureStatusActive ? cudaEventRecordExternal : cudaEventRecordDefault;
    check(cudaEventRecordWithFlags(handle_, stream.handle(), flags), "record an event");
}

double Event::msSince(const Event& earlier) const {
    float ms = 0;
    check(cudaEventElapsedTime(&ms, earlier.handle_, handle_), "time a stage");
    return ms;
}

Graph::Graph(const Stream& stream, const std::function<void()>& enqueue) {
    check(cudaStreamBeginCapture(stream.handle(), cudaStreamCaptureModeThreadLocal),
          "start a capture");
    enqueue();
    cudaGraph_t graph = nullptr;
    check(cudaStreamEndCapture(stream.handle(), &graph), "capture a graph");
    const cudaError_t instantiated = cudaGraphInstantiate(&handle_, graph, 0);
    check(cudaGraphDestroy(graph), "free a graph");
    check(instantiated, "instantiate a graph");
    check(cudaGraphUpload(handle_, stream.handle()), "upload a graph");
}

void Graph::replay(const Stream& stream) const {
    check(cudaGraphLaunch(handle_, stream.handle()), "replay a graph");
}

ProfilerRange::ProfilerRange(const char* name) { nvtxRangePushA(name); }
ProfilerRange::~ProfilerRange() { nvtxRangePop(); }

void sortPairs(Scratch& scratch, const Stream& stream, const u64* keys, const u32* values,
               u32 count, int keyBits, u64* sortedKeys, u32* sortedValues) {
    check(cub::DeviceRadixSort::SortPairs(scratch.memory, scratch.bytes, keys, sortedKeys, values,
                                          sortedValues, count, 0, keyBits, stream.handle()),
          "sort");
}

void runLengths(Scratch& scratch, const Stream& stream, const u64* keys, u32 count, u64* runKeys,
                u64* lengths, u32* runCount) {
    check(cub::DeviceRunLengthEncode::Encode(scratch.memory, scratch.bytes, keys, runKeys, lengths,
                                             runCount, int(count), stream.handle()),
          "find run lengths");
}

void exclusiveSum(Scratch& scratch, const Stream& stream, const u64* values, u32 count, u64* sums) {
    check(cub::DeviceScan::ExclusiveSum(scratch.memory, scratch.bytes, values, sums, int(count),
                                        stream.handle()),
          "scan");
}

void selectFlagged(Scratch& scratch, const Stream& stream, const u32* values, const u8* flags,
                   u32 count, u32* selected, u32* selectedCount) {
    check(cub::DeviceSelect::Flagged(scratch.memory, scratch.bytes, values, flags, selected,
                                     selectedCount, int(count), stream.handle()),
          "compact");
}

}  // namespace slime::gpu::vendor
