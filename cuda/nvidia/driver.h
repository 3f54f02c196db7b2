// NVIDIA's driver, which is loaded on first use. No CUDA runtime is linked, so any host compiler
// will do, and the program starts on a machine without a GPU.
#pragma once

#include <cuda.h>

// cuda.h renames many calls, as cuMemAlloc to cuMemAlloc_v2. The driver is asked by the plain name.
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member.
#define DRIVER_CALL(name) decltype(&::name) name = reinterpret_cast<decltype(name)>(find(#name))

namespace slime::gpu::vendor {

class Driver {
public:
    using Finder = decltype(&cuGetProcAddress);

private:
    void* find(const char* call) const;

    Finder finder_;

public:
    explicit Driver(Finder finder) : finder_(finder) {}

    DRIVER_CALL(cuInit);
    DRIVER_CALL(cuGetErrorString);

    DRIVER_CALL(cuDeviceGetCount);
    DRIVER_CALL(cuDeviceGet);
    DRIVER_CALL(cuDeviceGetName);
    DRIVER_CALL(cuDeviceGetAttribute);
    DRIVER_CALL(cuDevicePrimaryCtxRetain);
    DRIVER_CALL(cuDevicePrimaryCtxRelease);
    DRIVER_CALL(cuCtxSetCurrent);
    DRIVER_CALL(cuCtxPushCurrent);
    DRIVER_CALL(cuCtxPopCurrent);

    DRIVER_CALL(cuModuleLoadData);
    DRIVER_CALL(cuModuleGetFunction);
    DRIVER_CALL(cuOccupancyMaxActiveBlocksPerMultiprocessor);
    DRIVER_CALL(cuLaunchKernel);

    DRIVER_CALL(cuMemAlloc);
    DRIVER_CALL(cuMemFree);
    DRIVER_CALL(cuMemAllocHost);
    DRIVER_CALL(cuMemFreeHost);
    DRIVER_CALL(cuPointerGetAttribute);
    DRIVER_CALL(cuMemcpyHtoDAsync);
    DRIVER_CALL(cuMemcpyDtoHAsync);
    DRIVER_CALL(cuMemsetD8Async);

    DRIVER_CALL(cuStreamCreate);
    DRIVER_CALL(cuStreamDestroy);
    DRIVER_CALL(cuStreamSynchronize);
    DRIVER_CALL(cuEventCreate);
    DRIVER_CALL(cuEventDestroy);
    DRIVER_CALL(cuEventRecordWithFlags);
    DRIVER_CALL(cuEventElapsedTime);

    DRIVER_CALL(cuStreamBeginCapture);
    DRIVER_CALL(cuStreamIsCapturing);
    DRIVER_CALL(cuStreamEndCapture);
    DRIVER_CALL(cuGraphInstantiateWithFlags);
    DRIVER_CALL(cuGraphUpload);
    DRIVER_CALL(cuGraphLaunch);
    DRIVER_CALL(cuGraphDestroy);
    DRIVER_CALL(cuGraphExecDestroy);
};

// Throws NoGpu if there is none. For one that is too old, the error names the version that is
// needed.
const Driver& driver();

// Turns a failed call into an exception.
void check(CUresult status, const char* action);

}  // namespace slime::gpu::vendor
