// The GPU's stages, in order. The tuned ones only enqueue work.
#pragma once

#include "solve/workspace.cuh"

namespace slime::gpu {

// class_stage.cu
Classes groupByClass(const Run& run);
Classes oneClassEach(const Run& run);

// sieve_roots.cu
void sieveRoots(const Run& run, const Classes& classes);

// expand_stage.cu
void expandToJobs(const Run& run, const Classes& classes);

// Waits for the device.
std::vector<u64> countJobsByPart(const Run& run);

// column_stage.cu, in place of all three
void scanColumns(const Run& run);

// pruned_search.cu
void searchPruned(const Run& run);

// redraw_check.cu
void checkOddRoots(const Run& run, const Classes& classes);
void checkTrueRoots(const Run& run);
void discountSpoiledSeeds(const Run& run);

// plain_kernels.cu
void findRootsPlainly(const Run& run, const Classes& classes);
void searchPlainly(const Run& run);
void checkRedrawsPlainly(const Run& run, const Classes& classes);

}  // namespace slime::gpu
