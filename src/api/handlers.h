// What answer() hands each kind of request to. A file of this folder has each.
#pragma once

#include <limits>

#include "api/api.h"
#include "api/completing_observer.h"

namespace slime {

// A search that has passed its checks, and lacks only its devices.
struct Search {
    ResultHeading heading;
    Additions additions;
    Listing listing;
    Kernels kernels;
    RunOptions run;
    std::function<std::unique_ptr<Task>(Devices)> makeTask = {};
    // For one core, from a model.
    double coreSeconds = std::numeric_limits<double>::infinity();
};

// Makes the landmark the area's center. Returns the block if it came from a save.
std::optional<Block> placeLandmark(SearchSettings& search, Observer& observer);

Search searchFor(SolveRequest request, Observer& observer);
Search searchFor(FarmRequest request, Observer& observer);
Search searchFor(ClustersRequest request, Observer& observer);

Answer answerTo(CrackRequest request, Context& context, Observer& asker, Stop& stop);
Answer answerTo(const MergeRequest& request, Context& context, Observer& observer, Stop& stop);
Answer answerTo(const WorldsRequest& request, Context& context, Observer& observer, Stop& stop);
Answer answerTo(const FarmWorldsRequest& request, Context& context, Observer& asker, Stop& stop);
Answer answerTo(const BiomesRequest& request, Context& context, Observer& observer, Stop& stop);

}  // namespace slime
