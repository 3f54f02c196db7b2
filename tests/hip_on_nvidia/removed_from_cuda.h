// HIP 5.2's headers for NVIDIA mention parts of CUDA that version 13 has dropped or changed. These
// declarations let them compile. The back end calls none of them, so none has a body.
#pragma once

#include <cuda.h>
#include <cuda_runtime.h>

template <class Element, int kDimensions, cudaTextureReadMode kMode>
struct texture;

cudaError_t cudaBindTexture(...);
cudaError_t cudaBindTexture2D(...);
cudaError_t cudaBindTextureToArray(...);
cudaError_t cudaGetTextureAlignmentOffset(...);
cudaError_t cudaGraphAddDependencies(...);
cudaError_t cudaGraphGetEdges(...);
cudaError_t cudaGraphNodeGetDependencies(...);
cudaError_t cudaGraphNodeGetDependentNodes(...);
cudaError_t cudaGraphRemoveDependencies(...);
cudaError_t cudaLaunchCooperativeKernelMultiDevice(...);
cudaError_t cudaMemAdvise(...);
cudaError_t cudaMemPrefetchAsync(...);
cudaError_t cudaStreamGetCaptureInfo_v2(...);
cudaError_t cudaStreamUpdateCaptureDependencies(...);
cudaError_t cudaUnbindTexture(...);
CUresult cuCtxCreate(...);

// hipGetDeviceProperties copies these, and the back end reads none of them.
struct PropertiesBeforeCuda13 : cudaDeviceProp {
    int clockRate = 0;
    int computeMode = 0;
    int cooperativeMultiDeviceLaunch = 0;
    int kernelExecTimeoutEnabled = 0;
    int memoryClockRate = 0;
};

#define cudaDevAttrCooperativeMultiDeviceLaunch cudaDevAttrReserved96
#define cudaDeviceProp PropertiesBeforeCuda13
#include <hip/hip_runtime.h>
#undef cudaDeviceProp
