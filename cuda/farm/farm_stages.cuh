// The tuned kernels that search for sites, and where they put them. They only enqueue work.
#pragma once

#include "scan/scan_stages.cuh"

namespace slime::gpu {

struct SiteStore : DeviceList<ScoredSpot> {
    static constexpr u32 kWordsAtOnce = 8;
};

// patch_farm.cu
void searchPatches(Gpu& gpu, const Farm& farm, const PatchGrid& grid, const SiteStore& store);

// copy_farm.cu and stretch_farm.cu. They may miss a site with a gaining chunk.
void searchCopies(Gpu& gpu, const Farm& farm, SquareBound bound, const SiteStore& store);
void searchStretches(Gpu& gpu, const Farm& farm, SquareBound bound, const SiteStore& store);

}  // namespace slime::gpu
