#include "run/plan.h"

namespace slime {

// Each round gives every shard one unit.
std::vector<u32> Plan::deal(u32 shardCount) const {
    std::vector<u32> shards(units);
    for (u32 unit = 0; unit < units; ++unit)
        shards[unit] = (unit % shardCount + shuffled(unit / shardCount) % shardCount) % shardCount;
    return shards;
}

std::vector<u32> Plan::unitsOf(Shard shard) const {
    const std::vector<u32> shards = shard.count == 1 ? std::vector<u32>(units) : deal(shard.count);
    std::vector<u32> own;
    for (u32 unit = 0; unit < units; ++unit) {
        if (shards[unit] == shard.index) own.push_back(unit);
    }
    return own;
}

u32 shuffled(u32 number) {
    const u64 mixed = (number + u64{1}) * 0x9E3779B97F4A7C15;
    return u32((mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93 >> 32);
}

std::string rangeText(i64 first, i64 last) {
    return std::to_string(first) + (first == last ? "" : " to " + std::to_string(last));
}

}  // namespace slime
