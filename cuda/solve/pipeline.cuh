// One run on a GPU: coordinates go up, the stages are enqueued, and the matches come down.
#pragma once

#include "solve/workspace.cuh"

namespace slime::gpu {

void upload(const BatchRun& run);

// Ends by copying the tallies and the first hits to the workspace's report.
void enqueue(const BatchRun& run);

// Whether `enqueue` never waits for the device, and takes nothing from the batch but its size.
bool canCapture(const BatchRun& run);

// After the stream has finished, with no buffer overfull.
BatchResult collect(const BatchRun& run);

}  // namespace slime::gpu
