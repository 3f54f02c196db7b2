// What a vendor's scan over a block gives each thread.
#pragma once

#include "math/integers.h"

namespace slime::gpu {

struct BlockSum {
    // Of the threads below this one.
    u64 before;
    u64 total;
};

}  // namespace slime::gpu
