#include "nvidia/driver.h"

#include <fmt/format.h>

#include "platform/system_library.h"
#include "runtime/no_gpu.h"

namespace slime::gpu::vendor {
namespace {

// Machine code runs with every driver of its own major version of CUDA, and with later ones.
constexpr int kCudaMajor = CUDA_VERSION / 1000;

std::string driverNeeded() {
    if (kCudaMajor > 13) return fmt::format("one for CUDA {}", kCudaMajor);
    return fmt::format("version {} or later", kCudaMajor == 12 ? 525 : 580);
}

// The version comes first, since an old driver lacks this way to find the other calls.
Driver::Finder loadDriver() {
    const SystemLibrary library("libcuda.so.1", L"nvcuda.dll");
    if (!library.isInstalled())
        throw NoGpu("no NVIDIA driver is installed, and this program needs " + driverNeeded());
    const auto getVersion =
        reinterpret_cast<decltype(&cuDriverGetVersion)>(library.find("cuDriverGetVersion"));
    int version = 0;
    if (getVersion == nullptr || getVersion(&version) != CUDA_SUCCESS)
        throw NoGpu("the NVIDIA driver is only a stub, and this program needs " + driverNeeded());
    if (version / 1000 < kCudaMajor) {
        throw std::runtime_error(fmt::format(
            "the NVIDIA driver is too old: it is for CUDA {}.{}, and this program needs {}",
            version / 1000, version % 1000 / 10, driverNeeded()));
    }
    void* finder = library.find("cuGetProcAddress_v2");
    if (finder == nullptr)
        throw std::runtime_error("the NVIDIA driver is damaged: install it again");
    return reinterpret_cast<Driver::Finder>(finder);
}

}  // namespace

// Each call as the first release of our major version has it, which every later driver keeps.
void* Driver::find(const char* call) const {
    void* address = nullptr;
    finder_(call, &address, 1000 * kCudaMajor, CU_GET_PROC_ADDRESS_DEFAULT, nullptr);
    if (address == nullptr)
        throw std::runtime_error(fmt::format("the NVIDIA driver has no {}: update it", call));
    return address;
}

const Driver& driver() {
    static const Driver loaded(loadDriver());
    return loaded;
}

void check(CUresult status, const char* action) {
    if (status == CUDA_SUCCESS) return;
    const char* reason = nullptr;
    driver().cuGetErrorString(status, &reason);
    throw std::runtime_error(
        fmt::format("CUDA could not {}: {}", action, reason != nullptr ? reason : "unknown error"));
}

}  // namespace slime::gpu::vendor
