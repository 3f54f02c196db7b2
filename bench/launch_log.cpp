// A library that NVIDIA's driver loads into a program. At the end it prints each kernel's launches,
// their total time and the longest, as CUPTI has timed them on the GPU.
#include <cupti.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>
#include <string>

namespace {

struct Launches {
    unsigned count = 0;
    double totalMs = 0;
    double longestMs = 0;
};

std::mutex logging;
std::map<std::string, Launches> byKernel;

void giveBuffer(std::uint8_t** buffer, std::size_t* size, std::size_t* mostRecords) {
    *size = std::size_t{1} << 22;
    *buffer = new std::uint8_t[*size];
    *mostRecords = 0;
}

void takeBuffer(CUcontext /*context*/, std::uint32_t /*stream*/, std::uint8_t* buffer,
                std::size_t /*size*/, std::size_t filled) {
    const std::lock_guard lock(logging);
    CUpti_Activity* record = nullptr;
    while (cuptiActivityGetNextRecord(buffer, filled, &record) == CUPTI_SUCCESS) {
        const auto* kernel = reinterpret_cast<const CUpti_ActivityKernel9*>(record);
        const double ms = double(kernel->end - kernel->start) / 1e6;
        Launches& launches = byKernel[kernel->name];
        launches = {launches.count + 1, launches.totalMs + ms, std::max(launches.longestMs, ms)};
    }
    delete[] buffer;
}

void printLog() {
    cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
    for (const auto& [name, launches] : byKernel) {
        static_cast<void>(std::fprintf(stderr, "launches %s,%u,%.3f,%.3f\n", name.c_str(),
                                       launches.count, launches.totalMs, launches.longestMs));
    }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): the driver calls it by this name.
extern "C" int InitializeInjection() {
    cuptiActivityRegisterCallbacks(giveBuffer, takeBuffer);
    cuptiActivityEnable(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL);
    return int(std::atexit(printLog) == 0);
}
