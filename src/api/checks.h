// The checks that several requests share. Each throws an error that names what to change.
#pragma once

#include "api/requests.h"
#include "io/text/messages.h"
#include "search/device.h"

namespace slime {

// Returns the value.
i64 within(std::string_view name, i64 value, i64 lowest, i64 highest);

// `consequence` is such as "so there is no seed to find".
void requireJava(SlimeRule rule, std::string_view consequence);
// For biomes, spawns and the ranges of a farm.
void requireJavaTerrain(const WorldChoice& choice, std::string_view what);
// `list` is "clusters" or "farms".
void noteIfShippedForBedrock(SlimeRule rule, std::string_view list, Observer& observer);

// For a search over all seeds.
void requireSlimeCell(const DrawnPattern& drawn);

// The tuned pipeline with these kernels, of which there may be one for each stage.
Pipeline pipelineWith(const Kernels& kernels, bool overRegion);
// For a search with one stage. Null if none is forced.
const Kernel* onlyKernelOf(const SearchSettings& search, Stage stage, const Where& where);

// Each once. They and the positions must be within the limits of a search of known worlds.
std::vector<u64> takeDistinctWorlds(SearchSettings& search, const Where& where, bool searchesAll);

}  // namespace slime
