// The registry: every root and search kernel, declared once.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "math/integers.h"

namespace slime {

enum class Stage : u8 { root, search };

// Plain roots come with the plain redraw check, since the tuned one needs relaxed roots.
enum class Method : u8 { plain, sieve, rowSets, pruned };

struct Kernel {
    std::string_view name;
    Stage stage;
    Method method;
    // The device function, as a profiler names it.
    std::string_view gpuFunction;
    // On a GPU, the warps that share one class, column or job.
    u32 warpsPerItem;
    // For the pruned search, how many segments the tail filter takes.
    u32 segments = 0;
    bool runsOnCpu = true;

    constexpr bool runsOn(bool gpu) const { return gpu || runsOnCpu; }

    // The others take a region as lists of its positions.
    constexpr bool needsRegion() const { return method == Method::rowSets; }
};

// Every GPU kernel has blocks of this size.
constexpr u32 kBlockThreads = 256;

// clang-format off
inline constexpr std::array kKernels = {
    Kernel{"plain-roots",       Stage::root,   Method::plain,   "tryEveryRoot",   8},
    Kernel{"sieve-roots",       Stage::root,   Method::sieve,   "sieveClasses",   4},
    Kernel{"sieve-roots-wide",  Stage::root,   Method::sieve,   "sieveClasses",   32, 0, false},
    Kernel{"row-set-roots",     Stage::root,   Method::rowSets, "scanRowSets",    32},
    Kernel{"plain-search",      Stage::search, Method::plain,   "tryEveryMiddle", 8},
    Kernel{"pruned-2",          Stage::search, Method::pruned,  "searchJobs",     1,  2},
    Kernel{"pruned-4",          Stage::search, Method::pruned,  "searchJobs",     1,  4},
    Kernel{"pruned-8",          Stage::search, Method::pruned,  "searchJobs",     1,  8},
    Kernel{"pruned-16-wide",    Stage::search, Method::pruned,  "searchJobs",     16, 16, false},
};
// clang-format on

// Null if there is none.
constexpr const Kernel* findKernel(std::string_view name) {
    for (const Kernel& kernel : kKernels) {
        if (kernel.name == name) return &kernel;
    }
    return nullptr;
}

inline std::vector<const Kernel*> allKernels() {
    std::vector<const Kernel*> all;
    all.reserve(kKernels.size());
    for (const Kernel& kernel : kKernels) all.push_back(&kernel);
    return all;
}

// A wrong name does not compile.
consteval const Kernel* kernelNamed(std::string_view name) {
    size_t index = 0;
    while (kKernels.at(index).name != name) ++index;
    return &kKernels[index];
}

constexpr std::string_view nameOf(Stage stage) { return stage == Stage::root ? "root" : "search"; }

}  // namespace slime
