// The command that made a run directory resumes it, also where a default has changed since. Only a
// directory of an earlier format has any effect here.
#pragma once

#include "api/requests.h"

namespace slime {

std::optional<Manifest> earlierManifest(const RunOptions& run);

// These fill in what the request leaves open as the stored run did.
void adoptStoredDefaults(SolveRequest& request);
void adoptStoredDefaults(FarmRequest& request);

// For what was read otherwise then.
bool wasStoredForWorld(const RunOptions& run, i64 seed);
bool wasStoredForPattern(const RunOptions& run, const DrawnPattern& drawn);

}  // namespace slime
