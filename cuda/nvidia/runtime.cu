// Devices, memory, streams and graphs through CUDA.
#include <nvtx3/nvToolsExt.h>

#include "platform/process.h"
#include "runtime/vendor.cuh"

namespace slime::gpu::vendor {
namespace {

__global__ void probe() {}

std::string versionText(int version) {
    return std::to_string(version / 1000) + '.' + std::to_string(version % 1000 / 10);
}

}  // namespace

struct Graph::Captured {
    cudaGraphExec_t handle = nullptr;
};

u32 deviceCount() {
    // Load the kernels with the context, and not one by one in the middle of a first run.
    setEnvironmentDefault("CUDA_MODULE_LOADING", "EAGER");
    int driverVersion = 0;
    check(cudaDriverGetVersion(&driverVersion), "ask for the driver");
    if (driverVersion == 0) throw NoGpu("no NVIDIA driver is installed");
    int count = 0;
    const cudaError_t status = cudaGetDeviceCount(&count);
    if (status == cudaErrorNoDevice) throw NoGpu("no NVIDIA GPU was found");
    if (status == cudaErrorInsufficientDriver)
        throw std::runtime_error("the NVIDIA driver is for CUDA " + versionText(driverVersion) +
                                 ", and this build is for " + versionText(CUDART_VERSION) +
                                 ": update the driver");
    check(status, "find a GPU");
    return u32(count);
}

void useDevice(u32 device) { check(cudaSetDevice(int(device)), "select the GPU"); }

DeviceFacts describeDevice(u32 device) {
    useDevice(device);
    cudaFuncAttributes attributes{};
    check(cudaFuncGetAttributes(&attributes, probe), "load this build's kernels on the GPU");
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, int(device)), "describe the GPU");
    return {properties.name, u32(properties.multiProcessorCount), u32(properties.warpSize),
            u32(properties.sharedMemPerBlock)};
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
Graph::~Graph() { static_cast<void>(cudaGraphExecDestroy(captured_->handle)); }
Stream::~Stream() { static_cast<void>(cudaStreamDestroy(handle_)); }
Event::~Event() { static_cast<void>(cudaEventDestroy(handle_)); }

Stream::Stream() {
    check(cudaStreamCreateWithFlags(&handle_, cudaStreamNonBlocking), "create a stream");
}

void Stream::upload(void* device, const void* host, size_t bytes) const {
    if (bytes == 0) return;
    check(cudaMemcpyAsync(device, host, bytes, cudaMemcpyHostToDevice, handle_), "copy to the GPU");
}

void Stream::download(void* host, const void* device, size_t bytes) const {
    if (bytes == 0) return;
    check(cudaMemcpyAsync(host, device, bytes, cudaMemcpyDeviceToHost, handle_),
          "copy from the GPU");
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

Graph::Graph(const Stream& stream, const std::function<void()>& enqueue)
    : captured_(std::make_unique<Captured>()) {
    check(cudaStreamBeginCapture(stream.handle(), cudaStreamCaptureModeThreadLocal),
          "start a capture");
    enqueue();
    cudaGraph_t graph = nullptr;
    check(cudaStreamEndCapture(stream.handle(), &graph), "capture a graph");
    const cudaError_t instantiated = cudaGraphInstantiate(&captured_->handle, graph, 0);
    check(cudaGraphDestroy(graph), "free a graph");
    check(instantiated, "instantiate a graph");
    check(cudaGraphUpload(captured_->handle, stream.handle()), "upload a graph");
}

void Graph::replay(const Stream& stream) const {
    check(cudaGraphLaunch(captured_->handle, stream.handle()), "replay a graph");
}

ProfilerRange::ProfilerRange(const char* name) { nvtxRangePushA(name); }
ProfilerRange::~ProfilerRange() { nvtxRangePop(); }

}  // namespace slime::gpu::vendor
