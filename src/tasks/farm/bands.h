// Cuts the sites of one world into strips: bands of rows across a region, or runs of a list.
#pragma once

#include "core/where.h"
#include "search/farm/site_finder.h"

namespace slime {

class Bands {
public:
    static constexpr u64 kListed = 4096;

    explicit Bands(const Where& where) : where_(where), region_(where.region()) {}

    u64 count() const {
        return region_ != nullptr ? divideRoundingUp(region_->height(), kSweepRows)
                                  : divideRoundingUp(where_.size(), kListed);
    }

    // A circle or a diamond has as many sites in some rows as in those columns.
    u64 sitesBefore(u64 band) const {
        if (band == count()) return where_.size();
        if (region_ == nullptr) return band * kListed;
        return region_->outline().shape == Shape::square ? band * kSweepRows * region_->width()
                                                         : region_->spanOf(band * kSweepRows).first;
    }

    // Without its seeds, cutoff and kernel.
    FarmBatch batchOf(u64 first, u64 bands) const {
        if (region_ == nullptr) {
            const auto columns = u32(sitesBefore(first + bands) - sitesBefore(first));
            return {{}, {{{0, 0}, {i32(columns - 1), 0}}, 0, columns, 1},
                    {}, nullptr,
                    0,  std::span(*where_.positions()).subspan(first * kListed, columns)};
        }
        ScanArea area{region_->outline(), 0, u32(std::min<u64>(region_->width(), kTileSide)), 0,
                      u32(divideRoundingUp(region_->width(), kTileSide))};
        area.firstRow = u32(first * kSweepRows);
        area.rows = u32(std::min(bands * kSweepRows, region_->height() - area.firstRow));
        return {{}, area, {}, nullptr};
    }

private:
    const Where& where_;
    const Region* region_;
};

}  // namespace slime
