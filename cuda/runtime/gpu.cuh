// One GPU's stream, the ways to launch on it, and the memory that its engines share.
#pragma once

#include <map>
#include <typeindex>

#include "runtime/buffer.cuh"
#include "runtime/threads.cuh"

namespace slime::gpu {

// The GPU must be current when this is made.
struct Gpu {
    u32 number;
    vendor::DeviceFacts facts;
    // The entries that a growing buffer starts with.
    u64 firstCapacity;
    vendor::Stream stream = {};
    Buffer<std::byte> scratch = {};
    std::map<const void*, u32> residentBlocks = {};
    std::map<std::type_index, std::shared_ptr<void>> sharedBuffers = {};

    Hardware hardware() const { return {true, facts.sharedBytesPerBlock / 1024}; }
    // Before a thread's first call.
    void use() const { vendor::useDevice(number); }

    // Made from this GPU on first use. They hold nothing from one run to the next.
    template <class Buffers>
    Buffers& shared() {
        std::shared_ptr<void>& buffers = sharedBuffers[typeid(Buffers)];
        if (!buffers) buffers = std::make_shared<Buffers>(*this);
        return *static_cast<Buffers*>(buffers.get());
    }

    // As many blocks as the GPU can hold at once.
    template <auto kKernel, class... Arguments>
    void launch(Arguments... arguments) {
        launchAtMost<kKernel>(~u32{0}, arguments...);
    }

    // The same, but no more than it takes for so many warps.
    template <auto kKernel, class... Arguments>
    void launchAtMost(u64 warps, Arguments... arguments) {
        u32& resident = residentBlocks[reinterpret_cast<const void*>(kKernel)];
        if (resident == 0) resident = std::max(vendor::residentBlocks(kKernel, kBlockThreads), 1U);
        const u64 blocks = std::min<u64>(resident * facts.multiprocessors, blocksFor(warps));
        stream.launch(kKernel, u32(blocks), kBlockThreads, arguments...);
    }

    // A warp for each item, so that the GPU's own scheduler evens out items of very different cost.
    template <auto kKernel, class... Arguments>
    void launchPerWarp(u64 items, Arguments... arguments) const {
        stream.launch(kKernel, u32(blocksFor(items)), kBlockThreads, arguments...);
    }

    u64 blocksFor(u64 warps) const {
        return divideRoundingUp(warps * facts.warpWidth, kBlockThreads);
    }

    template <class Primitive, class... Arguments>
    void apply(Primitive primitive, Arguments... arguments) {
        vendor::Scratch needed;
        primitive(needed, stream, arguments...);
        needed.memory = scratch.reserve(needed.bytes + 1);
        primitive(needed, stream, arguments...);
    }
};

}  // namespace slime::gpu
