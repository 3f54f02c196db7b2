// Plays an NVIDIA driver that gets no further than loading the kernels. $FAKE_DRIVER is its version
// of CUDA, such as 11040, and $FAKE_CARD its one card's architecture, or 0 for no card. Its start
// makes the file $FAKE_LOG.
#include <cuda.h>

#include <cstdlib>
#include <cstring>
#include <fstream>
#include <map>
#include <string>

namespace {

int setting(const char* name) { return std::stoi(std::getenv(name)); }

CUresult start(unsigned /*flags*/) {
    if (const char* path = std::getenv("FAKE_LOG")) std::ofstream(path) << "started";
    return setting("FAKE_CARD") == 0 ? CUDA_ERROR_NO_DEVICE : CUDA_SUCCESS;
}

CUresult countCards(int* count) { return *count = 1, CUDA_SUCCESS; }

CUresult nameCard(char* name, int length, CUdevice /*card*/) {
    std::strncpy(name, "Fake GTX", length);
    return CUDA_SUCCESS;
}

CUresult describeCard(int* value, CUdevice_attribute which, CUdevice /*card*/) {
    const int architecture = setting("FAKE_CARD");
    *value = which == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR ? architecture / 10
                                                                   : architecture % 10;
    return CUDA_SUCCESS;
}

CUresult loadKernels(CUmodule* /*module*/, const void* code) {
    const bool isFatbin = *static_cast<const unsigned*>(code) == 0xBA55ED50;
    return isFatbin ? CUDA_ERROR_NO_BINARY_FOR_GPU : CUDA_ERROR_INVALID_IMAGE;
}

CUresult succeed() { return CUDA_SUCCESS; }

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
CUresult cuDriverGetVersion(int* version) {
    return *version = setting("FAKE_DRIVER"), CUDA_SUCCESS;
}

CUresult cuGetProcAddress(const char* name, void** address, int /*version*/, cuuint64_t /*flags*/,
                          CUdriverProcAddressQueryResult* /*status*/) {
    const std::map<std::string, void*> calls = {
        {"cuInit", reinterpret_cast<void*>(start)},
        {"cuDeviceGetCount", reinterpret_cast<void*>(countCards)},
        {"cuDeviceGetName", reinterpret_cast<void*>(nameCard)},
        {"cuDeviceGetAttribute", reinterpret_cast<void*>(describeCard)},
        {"cuModuleLoadData", reinterpret_cast<void*>(loadKernels)}};
    *address = calls.contains(name) ? calls.at(name) : reinterpret_cast<void*>(succeed);
    return CUDA_SUCCESS;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
