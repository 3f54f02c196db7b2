// Memory, streams and graphs through NVIDIA's driver.
#include "nvidia/driver.h"
#include "runtime/vendor.cuh"

namespace slime::gpu::vendor {
namespace {

CUdeviceptr onDevice(const void* memory) { return reinterpret_cast<CUdeviceptr>(memory); }

// Any thread may give memory up, whichever GPU it has made current, if any.
template <class Free>
void inContextOf(const void* memory, Free free) {
    CUcontext owner = nullptr;
    driver().cuPointerGetAttribute(static_cast<void*>(&owner), CU_POINTER_ATTRIBUTE_CONTEXT,
                                   onDevice(memory));
    if (driver().cuCtxPushCurrent(owner) != CUDA_SUCCESS) return;
    free();
    driver().cuCtxPopCurrent(&owner);
}

}  // namespace

struct Graph::Captured {
    CUgraphExec handle = nullptr;
};

void* allocate(size_t bytes) {
    CUdeviceptr memory = 0;
    check(driver().cuMemAlloc(&memory, bytes), "allocate GPU memory");
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the driver keeps addresses as numbers.
    return reinterpret_cast<void*>(memory);
}

void* allocatePinned(size_t bytes) {
    void* memory = nullptr;
    check(driver().cuMemAllocHost(&memory, bytes), "allocate pinned memory");
    return memory;
}

// Destructors cannot report. A fault that makes them fail has been thrown by a checked call.
void release(void* memory) noexcept {
    inContextOf(memory, [&] { driver().cuMemFree(onDevice(memory)); });
}
void releasePinned(void* memory) noexcept {
    inContextOf(memory, [&] { driver().cuMemFreeHost(memory); });
}
Graph::~Graph() { driver().cuGraphExecDestroy(captured_->handle); }
Stream::~Stream() { driver().cuStreamDestroy(handle_); }
Event::~Event() { driver().cuEventDestroy(handle_); }

Stream::Stream() {
    check(driver().cuStreamCreate(&handle_, CU_STREAM_NON_BLOCKING), "create a stream");
}

void Stream::upload(void* device, const void* host, size_t bytes) const {
    if (bytes == 0) return;
    check(driver().cuMemcpyHtoDAsync(onDevice(device), host, bytes, handle_), "copy to the GPU");
}

void Stream::download(void* host, const void* device, size_t bytes) const {
    if (bytes == 0) return;
    check(driver().cuMemcpyDtoHAsync(host, onDevice(device), bytes, handle_), "copy from the GPU");
}

void Stream::zero(void* memory, size_t bytes) const {
    if (bytes == 0) return;
    check(driver().cuMemsetD8Async(onDevice(memory), 0, bytes, handle_), "clear GPU memory");
}

void Stream::wait() const { check(driver().cuStreamSynchronize(handle_), "finish its work"); }

Event::Event() { check(driver().cuEventCreate(&handle_, CU_EVENT_DEFAULT), "create an event"); }

void Event::record(const Stream& stream) const {
    // In a graph, only an external event can be timed.
    CUstreamCaptureStatus capture{};
    check(driver().cuStreamIsCapturing(stream.handle(), &capture), "ask about a capture");
    const auto flags = capture == CU_STREAM_CAPTURE_STATUS_ACTIVE ? CU_EVENT_RECORD_EXTERNAL
                                                                  : CU_EVENT_RECORD_DEFAULT;
    check(driver().cuEventRecordWithFlags(handle_, stream.handle(), flags), "record an event");
}

double Event::msSince(const Event& earlier) const {
    float ms = 0;
    check(driver().cuEventElapsedTime(&ms, earlier.handle_, handle_), "time a stage");
    return ms;
}

Graph::Graph(const Stream& stream, const std::function<void()>& enqueue)
    : captured_(std::make_unique<Captured>()) {
    check(driver().cuStreamBeginCapture(stream.handle(), CU_STREAM_CAPTURE_MODE_THREAD_LOCAL),
          "start a capture");
    enqueue();
    CUgraph graph = nullptr;
    check(driver().cuStreamEndCapture(stream.handle(), &graph), "capture a graph");
    const CUresult instantiated =
        driver().cuGraphInstantiateWithFlags(&captured_->handle, graph, 0);
    check(driver().cuGraphDestroy(graph), "free a graph");
    check(instantiated, "instantiate a graph");
    check(driver().cuGraphUpload(captured_->handle, stream.handle()), "upload a graph");
}

void Graph::replay(const Stream& stream) const {
    check(driver().cuGraphLaunch(captured_->handle, stream.handle()), "replay a graph");
}

}  // namespace slime::gpu::vendor
