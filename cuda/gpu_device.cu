#include "engines.cuh"
#include "gpu_device.h"

namespace slime::gpu {
namespace {

__global__ void reportWarpWidth(u32* width) { *width = kWarpWidth; }

class GpuDevice final : public Device {
public:
    GpuDevice(u32 number, u64 firstCapacity)
        : gpu_{number, vendor::describeDevice(number), firstCapacity} {
        gpu_.scratch.reserve(u64{16} << 20);
        // Kernels built for the wrong width would lose seeds without a sign.
        Buffer<u32> width;
        gpu_.stream.launch(reportWarpWidth, 1, 1, width.reserve(1));
        if (width.download(gpu_.stream, 1).front() != gpu_.facts.warpWidth)
            throw std::runtime_error("this build's kernels have another warp width than the GPU");
    }

    DeviceInfo info() const override {
        return {std::string(vendor::kBackendName), gpu_.facts.name, 4 * gpu_.facts.multiprocessors,
                gpu_.hardware(), gpu_.number};
    }

    std::unique_ptr<SeedSolver> solver(const Pattern& pattern, SlimeRule rule,
                                       const SolverOptions& options) override {
        return makeSolver(current(), pattern, rule, options);
    }
    std::unique_ptr<RowJoiner> rowJoiner(const Pattern& pattern, u32 arc) override {
        return makeRowJoiner(current(), pattern, arc);
    }
    std::unique_ptr<RedrawFinder> redrawFinder(const Pattern& pattern, SlimeRule rule) override {
        return makeRedrawFinder(current(), pattern, rule);
    }

private:
    Gpu& current() {
        gpu_.use();
        return gpu_;
    }

    Gpu gpu_;
};

}  // namespace

std::string_view backendName() { return vendor::kBackendName; }

u32 deviceCount() { return vendor::deviceCount(); }

std::unique_ptr<Device> makeDevice(u32 device, u64 firstCapacity) {
    const u32 count = deviceCount();
    if (device >= count) {
        throw std::runtime_error("there is no GPU " + std::to_string(device) + "; the last is " +
                                 std::to_string(count - 1));
    }
    return std::make_unique<GpuDevice>(device, firstCapacity);
}

}  // namespace slime::gpu
