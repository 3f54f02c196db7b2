// Which kernels a run uses, and how it shares roots. The benchmark's modes are four recipes.
#pragma once

#include <array>

#include "search/kernels.h"

namespace slime {

struct Recipe {
    // Null leaves the choice to the dispatcher.
    const Kernel* roots = nullptr;
    const Kernel* search = nullptr;
    bool byClass = false;
    bool dropRootless = false;

    constexpr Recipe with(const Kernel* kernel) const {
        Recipe forced = *this;
        if (kernel != nullptr)
            (kernel->stage == Stage::root ? forced.roots : forced.search) = kernel;
        return forced;
    }

    bool operator==(const Recipe&) const = default;
};

inline constexpr std::array<Recipe, 4> kModes = {{
    {.roots = kernelNamed("plain-roots"), .search = kernelNamed("plain-search")},
    {},
    {.byClass = true},
    {.byClass = true, .dropRootless = true},
}};

inline constexpr Recipe kRowJoin{.roots = kernelNamed("row-join"),
                                 .search = kernelNamed("row-join")};

}  // namespace slime
