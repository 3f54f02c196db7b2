// The smallest seed that has a layout at a site.
#pragma once

#include "core/stop.h"
#include "search/device.h"
#include "tasks/layouts/layout_order.h"

namespace slime {

class FirstSeeds {
public:
    FirstSeeds(Device& device, std::vector<SiteCell> cells, SlimeRule rule, Position site);

    // Nothing if no seed has it. It may be wrong once `stop` is set.
    std::optional<u64> with(CellSet slime, CellSet notSlime, const Stop& stop) const;

    CellSet slimeIn(u64 seed) const;

private:
    std::optional<u64> byTrying(CellSet slime, CellSet notSlime, u64 tries) const;
    std::optional<u64> bySolving(CellSet slime, CellSet notSlime, const Stop& stop) const;

    Device& device_;
    std::vector<SiteCell> cells_;
    std::vector<CellTerm> terms_;
    SlimeRule rule_;
    Position site_;
};

}  // namespace slime
