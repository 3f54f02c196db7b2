// The emulator's runtime. Everything happens at once, in host memory.
#include <cstring>
#include <new>
#include <stdexcept>

#include "runtime/vendor.cuh"

namespace slime::gpu::vendor {

constexpr std::align_val_t kAlignment{256};

u32 deviceCount() { return 1; }
void useDevice(u32 /*device*/) {}
DeviceFacts describeDevice(u32 /*device*/) { return {"emulated GPU", 1, kWarpWidth, 64 << 10}; }

// A GPU's fresh memory is not zero either.
void* allocate(size_t bytes) { return std::memset(operator new(bytes, kAlignment), 0xA5, bytes); }
void release(void* memory) noexcept { operator delete(memory, kAlignment); }
void* allocatePinned(size_t bytes) { return allocate(bytes); }
void releasePinned(void* memory) noexcept { release(memory); }

// NOLINTBEGIN(readability-convert-member-functions-to-static)
Stream::Stream() = default;
Stream::~Stream() = default;
void Stream::upload(void* device, const void* host, size_t bytes) const {
    if (bytes != 0) std::memcpy(device, host, bytes);
}
void Stream::download(void* host, const void* device, size_t bytes) const {
    upload(host, device, bytes);
}
void Stream::zero(void* memory, size_t bytes) const { std::memset(memory, 0, bytes); }
void Stream::wait() const {}

Event::Event() = default;
Event::~Event() = default;
void Event::record(const Stream& /*stream*/) const {}
double Event::msSince(const Event& /*earlier*/) const { return 0; }

struct Graph::Captured {};
Graph::Graph(const Stream& /*stream*/, const std::function<void()>& /*enqueue*/) {
    throw std::logic_error("the emulator has no graphs");
}
Graph::~Graph() = default;
void Graph::replay(const Stream& /*stream*/) const {}
// NOLINTEND(readability-convert-member-functions-to-static)

ProfilerRange::ProfilerRange(const char* /*name*/) {}
ProfilerRange::~ProfilerRange() = default;

}  // namespace slime::gpu::vendor
