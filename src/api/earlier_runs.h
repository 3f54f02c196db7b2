// The command that made a run directory resumes it, also where a default has changed since.
#pragma once

#include "api/requests.h"

namespace slime {

// Only of a directory of format 1 or 2.
std::optional<Manifest> earlierManifest(const RunOptions& run);
// Up to format 3, a farm had no biomes and its area no spawn.
bool wasStoredBeforeBiomes(const RunOptions& run);
// A search of all seeds for a farm that did not take its sites in groups.
bool wasStoredSiteBySite(const RunOptions& run);
std::optional<Block> storedCenterOfSave(const RunOptions& run);

// These fill in what the request leaves open as the stored run did.
void adoptStoredDefaults(SolveRequest& request);
void adoptStoredDefaults(FarmRequest& request);

// For what was read otherwise then.
bool wasStoredForWorld(const RunOptions& run, i64 seed);
bool wasStoredForPattern(const RunOptions& run, const DrawnPattern& drawn);

}  // namespace slime
