// NVTX is all in its header, and does nothing unless a profiler has asked for it.
#include <nvtx3/nvToolsExt.h>

#include "runtime/vendor.cuh"

namespace slime::gpu::vendor {

ProfilerRange::ProfilerRange(const char* name) { nvtxRangePushA(name); }
ProfilerRange::~ProfilerRange() { nvtxRangePop(); }

}  // namespace slime::gpu::vendor
