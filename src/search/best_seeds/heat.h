// The *heat* of a line of chunks: how much their slime count varies from seed to seed, beyond what
// independent chunks would give. The best farms stand where a hot x crosses a hot z.
#pragma once

#include <span>

#include "core/stop.h"
#include "core/thread_pool.h"
#include "math/slime_rule.h"

namespace slime {

enum class Along : u8 { x, z };

// So many consecutive coordinates, the hottest first. Once `stop` is set, only some of them.
std::vector<i32> byFallingHeat(Along along, i32 first, u32 count, SlimeRule rule, ThreadPool& pool,
                               const Stop& stop);

}  // namespace slime
