// Devices, memory, streams and graphs through HIP. It calls only what ROCm 5.2 and 6 both have.
#include <vector>

#include "runtime/vendor.cuh"

namespace slime::gpu::vendor {

// ROCm cannot time an event that is recorded inside a graph. So a capture is cut at each event, and
// a replay records the events between the parts.
struct Graph::Captured {
    struct Release {
        void operator()(hipGraph_t graph) const { static_cast<void>(hipGraphDestroy(graph)); }
        void operator()(hipGraphExec_t part) const { static_cast<void>(hipGraphExecDestroy(part)); }
    };

    struct Part {
        std::unique_ptr<std::remove_pointer_t<hipGraph_t>, Release> graph;
        std::unique_ptr<std::remove_pointer_t<hipGraphExec_t>, Release> executable;
        // Null after the last part.
        hipEvent_t thenRecord = nullptr;
    };

    static void beginPart(const Stream& stream) {
        check(hipStreamBeginCapture(stream.handle(), hipStreamCaptureModeThreadLocal),
              "start a capture");
    }

    void endPart(const Stream& stream, hipEvent_t thenRecord) {
        Part& part = parts.emplace_back();
        part.thenRecord = thenRecord;
        hipGraph_t graph = nullptr;
        check(hipStreamEndCapture(stream.handle(), &graph), "capture a graph");
        part.graph.reset(graph);
        hipGraphExec_t executable = nullptr;
        check(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0), "instantiate a graph");
        part.executable.reset(executable);
    }

    std::vector<Part> parts;
};

namespace {

thread_local Graph::Captured* capturing = nullptr;

__global__ void probe() {}

}  // namespace

u32 deviceCount() {
    int count = 0;
    const hipError_t status = hipGetDeviceCount(&count);
    if (status == hipErrorNoDevice)
        throw NoGpu("no AMD GPU was found; it needs the amdgpu driver, and access to /dev/kfd");
    check(status, "find a GPU");
    return u32(count);
}

void useDevice(u32 device) { check(hipSetDevice(int(device)), "select the GPU"); }

DeviceFacts describeDevice(u32 device) {
    useDevice(device);
    hipFuncAttributes attributes{};
    check(hipFuncGetAttributes(&attributes, reinterpret_cast<const void*>(probe)),
          "load this build's kernels on the GPU (see PIPELINE_BENCH_HIP_TARGETS)");
    hipDeviceProp_t properties{};
    check(hipGetDeviceProperties(&properties, int(device)), "describe the GPU");
    return {properties.name, u32(properties.multiProcessorCount), u32(properties.warpSize),
            u32(properties.sharedMemPerBlock)};
}

void* allocate(size_t bytes) {
    void* memory = nullptr;
    check(hipMalloc(&memory, bytes), "allocate GPU memory");
    return memory;
}

void* allocatePinned(size_t bytes) {
    void* memory = nullptr;
    check(hipHostMalloc(&memory, bytes, hipHostMallocDefault), "allocate pinned memory");
    return memory;
}

// Destructors cannot report. A fault that makes them fail has been thrown by a checked call.
void release(void* memory) noexcept { static_cast<void>(hipFree(memory)); }
void releasePinned(void* memory) noexcept { static_cast<void>(hipHostFree(memory)); }
Stream::~Stream() { static_cast<void>(hipStreamDestroy(handle_)); }
Event::~Event() { static_cast<void>(hipEventDestroy(handle_)); }
Graph::~Graph() = default;

Stream::Stream() {
    check(hipStreamCreateWithFlags(&handle_, hipStreamNonBlocking), "create a stream");
}

void Stream::upload(void* device, const void* host, size_t bytes) const {
    if (bytes == 0) return;
    check(hipMemcpyAsync(device, host, bytes, hipMemcpyHostToDevice, handle_), "copy to the GPU");
}

void Stream::download(void* host, const void* device, size_t bytes) const {
    if (bytes == 0) return;
    check(hipMemcpyAsync(host, device, bytes, hipMemcpyDeviceToHost, handle_), "copy from the GPU");
}

void Stream::zero(void* memory, size_t bytes) const {
    check(hipMemsetAsync(memory, 0, bytes, handle_), "clear GPU memory");
}

void Stream::wait() const { check(hipStreamSynchronize(handle_), "finish its work"); }

Event::Event() { check(hipEventCreate(&handle_), "create an event"); }

void Event::record(const Stream& stream) const {
    if (capturing == nullptr)
        return check(hipEventRecord(handle_, stream.handle()), "record an event");
    capturing->endPart(stream, handle_);
    Graph::Captured::beginPart(stream);
}

double Event::msSince(const Event& earlier) const {
    float ms = 0;
    check(hipEventElapsedTime(&ms, earlier.handle_, handle_), "time a stage");
    return ms;
}

Graph::Graph(const Stream& stream, const std::function<void()>& enqueue)
    : captured_(std::make_unique<Captured>()) {
    Captured::beginPart(stream);
    capturing = captured_.get();
    try {
        enqueue();
    } catch (...) {
        capturing = nullptr;
        throw;
    }
    capturing = nullptr;
    captured_->endPart(stream, nullptr);
}

void Graph::replay(const Stream& stream) const {
    for (const Captured::Part& part : captured_->parts) {
        check(hipGraphLaunch(part.executable.get(), stream.handle()), "replay a graph");
        if (part.thenRecord != nullptr)
            check(hipEventRecord(part.thenRecord, stream.handle()), "record an event");
    }
}

// ROCTx is a library of its own, which not every ROCm has.
ProfilerRange::ProfilerRange(const char* /*name*/) {}
ProfilerRange::~ProfilerRange() = default;

}  // namespace slime::gpu::vendor
