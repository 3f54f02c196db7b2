// The registry: every kernel, declared once.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "math/integers.h"

namespace slime {

// The solver has the first two, and each other kind of search one.
enum class Stage : u8 { root, search, scan, farm, seeds, cluster };

// Plain roots come with the plain redraw check, since the tuned one needs relaxed roots.
enum class Method : u8 {
    plain,
    sieve,
    grid,
    rowSets,
    pruned,
    rowJoin,
    slimeBits,
    parityBits,
    squareCounts,
    walk
};

// What a kernel may need of a device.
struct Hardware {
    bool isGpu = false;
    // For one block.
    u32 sharedKiB = 0;
};

constexpr Hardware kAnyCpu{};
// The least that the supported GPUs of either vendor have.
constexpr Hardware kAnyGpu{true, 48};

struct Kernel {
    std::string_view name;
    Stage stage;
    Method method;
    // The device function, as a profiler names it.
    std::string_view gpuFunction;
    // On a GPU, the warps that share one class, column, job, patch or sweep.
    u32 warpsPerItem;
    // The most shared memory that one of its blocks takes, at either warp width.
    u32 sharedKiB;
    // For the pruned search, how many segments the tail filter takes, or 0 if it slides.
    u32 segments = 0;
    bool runsOnCpu = true;

    constexpr bool fits(Hardware hardware) const {
        return hardware.isGpu ? sharedKiB <= hardware.sharedKiB : runsOnCpu;
    }

    constexpr bool isForSolver() const { return stage == Stage::root || stage == Stage::search; }
    constexpr bool isForKnownWorlds() const { return !isForSolver() && stage != Stage::seeds; }
    constexpr bool takesBedrock() const {
        return isForKnownWorlds() && (method == Method::plain || method == Method::slimeBits);
    }

    constexpr bool listsRelaxedRoots() const {
        return method == Method::sieve || method == Method::grid;
    }

    // The others take a region as lists of its positions.
    constexpr bool needsRegion() const {
        return method == Method::rowSets || (isForKnownWorlds() && method != Method::plain);
    }

    // It takes the x classes of a census and nothing else, and finds its own roots.
    constexpr bool needsCensus() const { return method == Method::rowJoin; }
};

// Every GPU kernel has blocks of this size.
constexpr u32 kBlockThreads = 256;

// clang-format off
inline constexpr std::array kKernels = {
    Kernel{"plain-roots",       Stage::root,   Method::plain,   "tryEveryRoot",   8,  32},
    Kernel{"sieve-roots",       Stage::root,   Method::sieve,   "sieveClasses",   4,  34},
    Kernel{"sieve-roots-wide",  Stage::root,   Method::sieve,   "sieveClasses",   32, 34, 0, false},
    Kernel{"grid-roots",        Stage::root,   Method::grid,    "sieveGrids",     8,  41},
    Kernel{"row-set-roots",     Stage::root,   Method::rowSets, "scanRowSets",    128, 31},
    Kernel{"plain-search",      Stage::search, Method::plain,   "tryEveryMiddle", 8,  32},
    Kernel{"pruned-2",          Stage::search, Method::pruned,  "searchJobs",     1,  19, 2},
    Kernel{"pruned-4",          Stage::search, Method::pruned,  "searchJobs",     1,  19, 4},
    Kernel{"pruned-8",          Stage::search, Method::pruned,  "searchJobs",     1,  19, 8},
    Kernel{"pruned-slide",      Stage::search, Method::pruned,  "slideOverJobs",  1,  26},
    Kernel{"pruned-16-wide",    Stage::search, Method::pruned,  "searchJobs",     16, 19, 8, false},
    Kernel{"row-join",          Stage::search, Method::rowJoin, "joinSets",       1,  37},
    Kernel{"plain-scan",        Stage::scan,   Method::plain,      "tryEverySpot",      1, 1},
    Kernel{"slime-scan",        Stage::scan,   Method::slimeBits,  "scanSlimePatches",  8, 26},
    Kernel{"parity-scan",       Stage::scan,   Method::parityBits, "scanParityPatches", 8, 38},
    Kernel{"plain-farm",        Stage::farm,   Method::plain,        "scoreEverySite",    1, 1},
    Kernel{"patch-farm",        Stage::farm,   Method::slimeBits,    "searchFarmPatches", 8, 26},
    Kernel{"copy-farm",         Stage::farm,   Method::squareCounts, "sweepCopies",       8, 41},
    Kernel{"stretch-farm",      Stage::farm,   Method::squareCounts, "sweepStretches",    8, 29, 0, false},
    Kernel{"plain-seeds",       Stage::seeds,  Method::plain,        "binEveryMiddle",    8, 35},
    Kernel{"walk-seeds",        Stage::seeds,  Method::walk,         "walkMiddles",       8, 32},
    Kernel{"peel-clusters",     Stage::cluster, Method::slimeBits,   "peelPatches",       8, 32},
};
// clang-format on

// Null if there is none.
constexpr const Kernel* findKernel(std::string_view name) {
    for (const Kernel& kernel : kKernels)
        if (kernel.name == name) return &kernel;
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

// For kernels to assert that they keep to what they declare.
consteval size_t sharedBytesOf(std::string_view name) {
    return kernelNamed(name)->sharedKiB * 1024;
}

constexpr std::string_view nameOf(Stage stage) {
    return std::array{"root", "search", "scan", "farm", "seeds", "cluster"}.at(size_t(stage));
}

}  // namespace slime
