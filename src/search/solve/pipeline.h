// Which kernels a run uses, and how it shares roots. The benchmark's modes are four pipelines.
#pragma once

#include <array>

#include "search/kernels.h"

namespace slime {

struct Pipeline {
    // Null leaves the choice to the dispatcher.
    const Kernel* roots = nullptr;
    const Kernel* search = nullptr;
    bool byClass = false;
    bool dropRootless = false;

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
inline constexpr Pipeline kTunedPipeline{.byClass = true, .dropRootless = true};
inline constexpr std::array kBenchmarkModes = {kPlainPipeline, Pipeline{},
                                               Pipeline{.byClass = true}, kTunedPipeline};
inline constexpr Pipeline kRowJoin{.roots = kernelNamed("row-join"),
                                   .search = kernelNamed("row-join")};

}  // namespace slime
