#include "cpu/cpu_device.h"

#include <fmt/format.h>
#include <hwy/targets.h>

namespace slime::cpu {

// Highway takes the lowest bit of its targets, and gives the better x86 ones the lower bits.
DeviceInfo CpuDevice::info() const {
    const i64 targets = hwy::SupportedTargets() & HWY_TARGETS;
    const std::string_view name =
        hwy::TargetName(targets == 0 ? HWY_STATIC_TARGET : targets & -targets);
    const u32 threads = pool_.size();
    return {"cpu",
            fmt::format("CPU, {} thread{}, {}", threads, threads == 1 ? "" : "s",
                        name.starts_with("AVX3") ? "AVX-512" : name),
            threads};
}

void avoidAvx512() { hwy::DisableTargets(HWY_AVX2 - 1); }

}  // namespace slime::cpu
