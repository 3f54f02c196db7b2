// The row join of one batch: roots once for its x class, then lists and joins for as many columns
// at a time as there is memory for.
#pragma once

#include "census/join_stages.cuh"

namespace slime::gpu {

class RowJoin {
public:
    // Over budget if even one column's lists or findings do not fit.
    BatchResult search(const BatchRun& run);

private:
    RootTallies findPairings(const BatchRun& run, Band band);
    u32 columnsThatFit(const RootTallies& roots, u32 arc);
    // Adds to the result, unless it has to be tried with fewer columns.
    bool joinColumns(const BatchRun& run, Band band, const RootTallies& roots, u32 first, u32 count,
                     BatchResult& result);

    JoinBuffers buffers_;
};

}  // namespace slime::gpu
