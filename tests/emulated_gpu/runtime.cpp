// The emulator's runtime and primitives. Everything happens at once, in host memory.
#include <algorithm>
#include <cstring>
#include <new>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "runtime/vendor.cuh"

namespace slime::gpu::vendor {

constexpr std::align_val_t kAlignment{256};

u32 deviceCount() { return 1; }
void useDevice(u32 /*device*/) {}
DeviceFacts describeDevice(u32 /*device*/) { return {"emulated GPU", 1, kWarpWidth, 64 << 10}; }
size_t freeBytes() { return size_t{256} << 20; }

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

void sortPairs(Scratch& scratch, const Stream& /*stream*/, const u64* keys, const u32* values,
               u32 count, int /*keyBits*/, u64* sortedKeys, u32* sortedValues) {
    if (scratch.memory == nullptr) return;
    std::vector<std::pair<u64, u32>> pairs(count);
    for (u32 i = 0; i < count; ++i) pairs[i] = {keys[i], values[i]};
    std::ranges::sort(pairs);
    for (u32 i = 0; i < count; ++i) std::tie(sortedKeys[i], sortedValues[i]) = pairs[i];
}

void runLengths(Scratch& scratch, const Stream& /*stream*/, const u64* keys, u32 count,
                u64* runKeys, u64* lengths, u32* runCount) {
    if (scratch.memory == nullptr) return;
    *runCount = 0;
    for (u32 i = 0; i < count; ++i) {
        if (i == 0 || keys[i] != keys[i - 1]) {
            runKeys[*runCount] = keys[i];
            lengths[(*runCount)++] = 0;
        }
        ++lengths[*runCount - 1];
    }
}

void exclusiveSum(Scratch& scratch, const Stream& /*stream*/, const u64* values, u32 count,
                  u64* sums) {
    if (scratch.memory != nullptr) std::exclusive_scan(values, values + count, sums, u64{0});
}

void selectFlagged(Scratch& scratch, const Stream& /*stream*/, const u32* values, const u8* flags,
                   u32 count, u32* selected, u32* selectedCount) {
    if (scratch.memory == nullptr) return;
    *selectedCount = 0;
    for (u32 i = 0; i < count; ++i)
        if (flags[i] != 0) selected[(*selectedCount)++] = values[i];
}

}  // namespace slime::gpu::vendor
