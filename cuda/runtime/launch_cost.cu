// What a launch costs, directly and replayed from a graph, with a kernel that does almost nothing.
#include "core/stopwatch.h"
#include "gpu_device.h"
#include "runtime/buffer.cuh"
#include "runtime/threads.cuh"

namespace slime::gpu {
namespace {

// No two steps commute, so the end value shows a launch that was lost or out of order.
HOST_DEVICE u32 step(u32 value, u32 kernel) { return value * 5 + kernel + 1; }

KERNEL void stepArray(u32* values, u32 size, u32 kernel) {
    for (u64 i = firstThreadItem(); i < size; i += threadStride())
        values[i] = step(values[i], kernel);
}

// The steps are affine, so where 0 and 1 end up says where every start does.
bool endsRight(std::span<const u32> values, const LaunchTrial& trial) {
    u32 fromZero = 0;
    u32 fromOne = 1;
    for (u64 launch = 0; launch < trial.launches(); ++launch) {
        fromZero = step(fromZero, u32(launch % trial.kernels));
        fromOne = step(fromOne, u32(launch % trial.kernels));
    }
    for (u32 i = 0; i < values.size(); ++i)
        if (values[i] != fromZero + i * (fromOne - fromZero)) return false;
    return true;
}

}  // namespace

LaunchCost measureLaunches(u32 device, const LaunchTrial& trial, bool replay,
                           const std::function<void(u32 iterationsIssued)>& onIteration) {
    vendor::useDevice(device);
    const vendor::Stream stream;
    std::vector<u32> start(trial.arraySize);
    for (u32 i = 0; i < start.size(); ++i) start[i] = i;
    Buffer<u32> values;
    values.upload(stream, start);
    stream.wait();

    const auto blocks = u32(divideRoundingUp(trial.arraySize, kBlockThreads));
    const auto launchAll = [&] {
        for (u32 kernel = 0; kernel < trial.kernels; ++kernel)
            stream.launch<stepArray>(blocks, kBlockThreads, values.data(), trial.arraySize, kernel);
    };
    Stopwatch watch;
    const auto graph = replay ? std::make_unique<vendor::Graph>(stream, launchAll) : nullptr;
    const double captureMs = watch.lapMs();
    for (u32 iteration = 1; iteration <= trial.iterations; ++iteration) {
        if (graph)
            graph->replay(stream);
        else
            launchAll();
        if (trial.syncInterval != 0 && iteration % trial.syncInterval == 0) stream.wait();
        onIteration(iteration);
    }
    stream.wait();
    const double totalMs = watch.ms();
    return {captureMs, totalMs, endsRight(values.download(stream, trial.arraySize), trial)};
}

}  // namespace slime::gpu
