// Shares a range of items among threads, a grain at a time.
#pragma once

#include <functional>

#include "math/integers.h"

namespace slime {

// The cores that this process may use.
u32 usableCores();

// Calls work(begin, end, worker), with worker below `threads`. Passes an exception on.
void parallelFor(u32 threads, u64 count, u64 grain,
                 const std::function<void(u64 begin, u64 end, u32 worker)>& work);

}  // namespace slime
