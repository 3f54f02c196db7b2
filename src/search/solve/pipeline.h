// Which kernels a run uses, and how it shares roots. The benchmark's modes are four pipelines.
#pragma once

#include <array>

#include "search/kernels.h"

namespace slime {

// How the roots of a list become jobs. A *live* root is a true root within the run's keys.
enum class Expansion : u8 {
    byPosition,  // each position finds its own roots
    byScan,      // each class finds them once, and a scan gives every job its offset
    compacted,   // the same, but over the live roots alone, which are first packed by class
};

struct Pipeline {
    // Null leaves the choice to the dispatcher.
    const Kernel* roots = nullptr;
    const Kernel* search = nullptr;
    Expansion expansion = Expansion::byPosition;

    constexpr bool byClass() const { return expansion != Expansion::byPosition; }
    constexpr bool compacts() const { return expansion == Expansion::compacted; }

    constexpr Pipeline with(const Kernel* kernel) const {
        Pipeline forced = *this;
        if (kernel != nullptr)
            (kernel->stage == Stage::root ? forced.roots : forced.search) = kernel;
        return forced;
    }

    bool operator==(const Pipeline&) const = default;
};

inline constexpr Pipeline kPlainPipeline{kernelNamed("plain-roots"), kernelNamed("plain-search")};
// What every search uses.
inline constexpr Pipeline kTunedPipeline{.expansion = Expansion::compacted};
inline constexpr std::array kBenchmarkModes = {
    kPlainPipeline, Pipeline{}, Pipeline{.expansion = Expansion::byScan}, kTunedPipeline};
inline constexpr Pipeline kRowJoin{.roots = kernelNamed("row-join"),
                                   .search = kernelNamed("row-join")};

}  // namespace slime
