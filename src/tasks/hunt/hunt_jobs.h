// The jobs of a hunt: the most promising roots at the most promising sites, lot by lot.
#pragma once

#include "tasks/best_seeds/root_worker.h"
#include "tasks/farm/farm_query.h"
#include "tasks/hunt/hunt_lots.h"

namespace slime {

class HuntJobs {
public:
    HuntJobs(FarmQuery query, const ScoreTables& tables, u32 threads);

    u64 lotCount() const { return lots_.count(); }
    // For one worker.
    RootWorker::JobsOfLot lotsOn(Device& device);
    RootWorker::JobsOfLot opening();

private:
    void rankCoordinates(const Stop& stop);
    std::vector<Position> sitesOf(Lot lot) const;
    std::vector<RootJob> openingJobs(const Stop& stop) const;

    FarmQuery query_;
    std::vector<SiteCell> cells_;
    HuntLots lots_;
    u32 threads_;
    std::once_flag isRanked_;
    // Of a region, the hottest first.
    std::vector<i32> xs_;
    std::vector<i32> zs_;
};

}  // namespace slime
