// From the sites of a lot to the few roots that are worth a full search. It is a heuristic.
#pragma once

#include "core/stop.h"
#include "search/device.h"

namespace slime {

class Funnel {
public:
    Funnel(Device& device, std::span<const SiteCell> cells, SlimeRule rule);

    // The most promising first. None once `stop` is set.
    std::vector<RootJob> jobsAt(std::span<const Position> sites, const Stop& stop);

private:
    u32 leastEvensAt(std::span<const Position> sites);

    std::unique_ptr<RootRater> rater_;
    // So that a CPU can stop soon.
    size_t sitesAtOnce_;
};

}  // namespace slime
