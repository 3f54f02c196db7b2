// A GPU as a device: its stream, the ways to launch on it, and the memory that its engines share.
#pragma once

#include <typeindex>
#include <unordered_map>

#include "runtime/buffer.cuh"
#include "runtime/kernel_table.h"
#include "runtime/launch_steps.cuh"
#include "runtime/threads.cuh"
#include "search/device.h"

namespace slime::gpu {

// Each engine's file defines the call that makes it.
struct Gpu final : Device {
    Gpu(u32 device, u64 capacity);

    DeviceInfo info() const override {
        return {std::string(vendor::kBackendName), facts.name, 4 * facts.multiprocessors,
                hardware(), number};
    }
    std::unique_ptr<SeedSolver> solver(const Pattern& pattern, SlimeRule rule,
                                       const SolverOptions& options) override;
    std::unique_ptr<RowJoiner> rowJoiner(const Pattern& pattern, u32 arc) override;
    std::unique_ptr<RedrawFinder> redrawFinder(const Pattern& pattern, SlimeRule rule) override;
    std::unique_ptr<WorldScanner> scanner(const Pattern& pattern, SlimeRule rule) override;
    std::unique_ptr<SiteFinder> siteFinder(const ScoreTables& tables, SlimeRule rule) override;
    std::unique_ptr<BestSeedFinder> bestSeedFinder(const ScoreTables& tables,
                                                   SlimeRule rule) override;
    std::unique_ptr<RootRater> rootRater(std::span<const SiteCell> cells, SlimeRule rule) override;
    std::unique_ptr<ClusterFinder> clusterFinder() override;

    Hardware hardware() const { return {true, facts.sharedBytesPerBlock / 1024}; }
    // Makes it current. That comes first, in whichever thread.
    Gpu& use() { return vendor::useDevice(number), *this; }

    // Made from this GPU on first use. They hold nothing of any one query.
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
        u32& resident = residentBlocks[kKernelNumber<kKernel>];
        if (resident == 0) resident = std::max(vendor::residentBlocks<kKernel>(kBlockThreads), 1U);
        const u64 blocks = std::min<u64>(resident * facts.multiprocessors, blocksFor(warps));
        stream.launch<kKernel>(u32(blocks), kBlockThreads, arguments...);
    }

    // The same, for so many threads.
    template <auto kKernel, class... Arguments>
    void launchFor(u64 threads, Arguments... arguments) {
        launchAtMost<kKernel>(threads / facts.warpWidth + 1, arguments...);
    }

    u64 blocksFor(u64 warps) const {
        return divideRoundingUp(warps * facts.warpWidth, kBlockThreads);
    }

    u32 number;
    vendor::DeviceFacts facts;
    // The entries that a growing buffer starts with.
    u64 firstCapacity;
    vendor::Stream stream;
    // By a kernel's number, and 0 until its first launch.
    std::vector<u32> residentBlocks = std::vector<u32>(kernelTable().size());
    std::unordered_map<std::type_index, std::shared_ptr<void>> sharedBuffers;
};

struct PatternOnDevice {
    PatternOnDevice(const Gpu& gpu, const Pattern& pattern, SlimeRule rule)
        : view(PatternView::of(pattern, rule)) {
        view.cells = cells.upload(gpu.stream, pattern.cells());
        gpu.stream.wait();
    }

    Buffer<Cell> cells;
    PatternView view;
};

}  // namespace slime::gpu
