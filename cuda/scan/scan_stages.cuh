// The kernels that scan known worlds, and where they put their matches. They only enqueue work.
#pragma once

#include "runtime/gpu.cuh"

namespace slime::gpu {

struct MatchStore {
    DeviceList<Spot> matches;
    // Null if the matches are listed.
    u64* counts;

    __device__ void push(Spot spot) const { matches.push(spot); }
    __device__ void count(u32 bin, u64 amount) const { vendor::fetchAdd(&counts[bin], amount); }

    __device__ Recorder<const MatchStore> recorder(const Scan& scan) const {
        return {scan.area, counts != nullptr, *this};
    }
};

// gaining_list.cu. Filling it waits for the device.
class GainingList {
public:
    GainingList(const Gpu& gpu, SlimeRule rule);

    void fill(Gpu& gpu, const Scan& scan, GainingBand band);

    Buffer<Spot> chunks;
    u64 count = 0;

private:
    Buffer<GainingTable> table_;
    Buffer<u64> counter_;
};

// bedrock_table.cu. Null for Java edition. The first call waits for the device.
KeyGroup* bedrockTableFor(Gpu& gpu, SlimeRule rule);

// slime_scan.cu
void scanSlimeBits(Gpu& gpu, const Scan& scan, const PatchGrid& grid, const MatchStore& store);

// parity_scan.cu. It leaves out matches with a gaining cell.
void scanParityBits(Gpu& gpu, const Scan& scan, const PatchGrid& grid, const MatchStore& store);

}  // namespace slime::gpu
