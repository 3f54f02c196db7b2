// The redraw route over a region. search/census/region_redraw.h has the arithmetic.
#pragma once

#include "solve/workspace.cuh"

namespace slime::gpu {

class RegionRedraw {
public:
    // `pattern` points to the device.
    std::vector<Match> search(const Launcher& gpu, PatternView pattern, BlockSize block,
                              const RedrawBatch& batch);

private:
    Buffer<u64> inputs_;
    Buffer<Line> lines_;
    Buffer<Match> matches_;
    Buffer<u64> counts_;
    u64 linesPerList_ = 64;
};

}  // namespace slime::gpu
