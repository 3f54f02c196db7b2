// The GPU's stages, in order. The tuned ones only enqueue work.
#pragma once

#include "solve/workspace.cuh"

namespace slime::gpu {

// class_stage.cu
Classes groupByClass(const BatchRun& run);

// sieve_roots.cu
void sieveRoots(const BatchRun& run, const Classes& classes);
// Tells the live roots from the others, and counts them if the classes have room for that.
void classifyRoots(const BatchRun& run, const Classes& classes);

// grid_roots.cu, in place of the sieve's own kernel
void sieveByGrid(const BatchRun& run, const Classes& classes, Items owners);

// expand_stage.cu
void expandToJobs(const BatchRun& run, const Classes& classes);

// unit_counts.cu. It waits for the device.
std::vector<u64> countJobsByUnit(const BatchRun& run, std::span<const u32> starts);

// column_stage.cu, in place of all three
void scanColumns(const BatchRun& run);

// pruned_search.cu
void searchPruned(const BatchRun& run);

// redraw_check.cu
void checkRedraws(const BatchRun& run, const Classes& classes);
void discountLostSeeds(const BatchRun& run);

// plain_kernels.cu
void findRootsPlainly(const BatchRun& run, const Classes& classes);
void searchPlainly(const BatchRun& run);
void checkRedrawsPlainly(const BatchRun& run, const Classes& classes);

// pipeline.cu: coordinates go up, the stages are enqueued, and the matches come down.
void upload(const BatchRun& run);

// Ends by copying the tallies and the first hits to the workspace's report.
void enqueue(const BatchRun& run);

// Whether `enqueue` never waits for the device, and takes nothing from the batch but its size.
bool canCapture(const BatchRun& run);

// After the stream has finished, with no buffer overfull.
BatchResult collect(const BatchRun& run);

}  // namespace slime::gpu
