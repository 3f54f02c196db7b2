// Which kernels a run uses, and how it shares roots. The benchmark's modes are four recipes.
#pragma once

#include <array>
#include <string_view>

#include "math/integers.h"

namespace slime {

// Plain roots come with the plain redraw check, since the tuned one needs relaxed roots.
enum class RootKernel : u8 { plain, sieve };
enum class SearchKernel : u8 { plain, pruned };

constexpr std::string_view nameOf(RootKernel kernel) {
    return kernel == RootKernel::plain ? "plain-roots" : "sieve-roots";
}

constexpr std::string_view nameOf(SearchKernel kernel) {
    return kernel == SearchKernel::plain ? "plain-search" : "pruned-search";
}

constexpr std::string_view kRowSetKernel = "row-set-roots";

struct Recipe {
    RootKernel roots = RootKernel::sieve;
    SearchKernel search = SearchKernel::pruned;
    bool byClass = false;
    bool dropRootless = false;
};

constexpr std::array<Recipe, 4> kModes = {{
    {.roots = RootKernel::plain, .search = SearchKernel::plain},
    {},
    {.byClass = true},
    {.byClass = true, .dropRootless = true},
}};

}  // namespace slime
