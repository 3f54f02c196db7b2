// Cuts the positions of one world into *strips*: consecutive columns of a region, or entries of a
// list. Where the parity scan can share its work, a strip also has its copies in every tile to the
// east.
#pragma once

#include "tasks/common/strip_plan.h"
#include "tasks/scan/scan_query.h"

namespace slime {

class Strips {
public:
    // `where` is the query's, or a part of it. `inOrder` keeps the strips in the order of x.
    Strips(const ScanQuery& query, Where where, bool inOrder);

    u32 count() const { return u32(divideRoundingUp(columns_, u64{1} << stripBits_)); }
    bool haveCopies() const { return copiesX_ > 1; }
    const Kernel* kernel() const { return kernel_; }

    // For one strip of one world: the modelled time of one core, and the matches to list. Units are
    // sized by the first, so a change to the model needs a new format version.
    double plannedSeconds() const { return secondsWith(*usualKernel_) / count(); }
    double seconds() const { return secondsWith(*kernel_) / count(); }
    double listedMatches() const { return listedPerColumn_ * double(columns_) / count(); }

    // Without its seeds.
    ScanBatch batchOf(u32 firstStrip, u32 strips) const;
    u64 positionsIn(u32 strip) const;

private:
    double secondsPerColumn(const Kernel& kernel) const;
    double secondsWith(const Kernel& kernel) const;

    const ScanQuery& query_;
    Where where_;
    const Kernel* usualKernel_;
    const Kernel* kernel_;
    u64 columns_;
    u64 height_ = 1;
    u32 copiesX_ = 1;
    double listedPerColumn_;
    u32 stripBits_ = 0;
};

}  // namespace slime
