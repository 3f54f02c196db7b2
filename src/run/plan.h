// How a search is cut into units. That depends on the query alone, and run directories store units
// by number, so a change to a plan needs a new format version.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "io/journal/row_sink.h"
#include "platform/process.h"
#include "run/observer.h"

namespace slime {

// Turns the rows that workers store into those of the result.
class Lister : public RowSink {
public:
    // So many rows will come of them, or 0 if that is not known.
    virtual u64 rowsFor(u64 /*matches*/) const { return 0; }
    virtual void finish() = 0;
    // Once it has finished: how many of the matches that it took belong to the result.
    virtual u64 keptOf(u64 matches) const { return matches; }
    // Such as "24 matches".
    virtual std::string describe(u64 matches) const = 0;
    // What there is to say once the rows have ended.
    virtual void remark(Observer& /*observer*/) const {}
};

// One part of a run, for processes that never talk to each other.
struct Shard {
    u32 index = 0;
    u32 count = 1;
};

// A fixed shuffle. Work goes with the low bits of x, so no plain stride through the units is fair.
inline u32 shuffled(u32 number) {
    const u64 mixed = (number + u64{1}) * 0x9E3779B97F4A7C15;
    return u32((mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93 >> 32);
}

class StoredRun;

// A plan can be made from a manifest alone, for `merge` and `status`.
class Plan {
public:
    Plan(u32 unitCount, u64 positionCount) : units(unitCount), positions(positionCount) {}
    virtual ~Plan() = default;

    // Throws if the rows can have no full seeds.
    virtual ResultHeading heading(bool fullSeeds) const = 0;
    virtual std::unique_ptr<Lister> lister(bool fullSeeds, ResultSink& rows) const = 0;
    // Whether the lister needs the units in their order.
    virtual bool isOrdered() const { return true; }

    // What these units search, such as "positions 57 to 64". They are of one kind.
    virtual std::string describe(u32 first, u32 last) const = 0;
    // Units of kind 0 share the positions out among them, and progress goes by those.
    virtual u32 kindOf(u32 /*unit*/) const { return 0; }

    // For each unit, the shard that has it. Each round gives every shard one unit.
    virtual std::vector<u32> deal(u32 shardCount) const {
        std::vector<u32> shards(units);
        for (u32 unit = 0; unit < units; ++unit)
            shards[unit] =
                (unit % shardCount + shuffled(unit / shardCount) % shardCount) % shardCount;
        return shards;
    }

    // In the order in which they are best done.
    virtual std::vector<u32> unitsOf(Shard shard) const {
        const std::vector<u32> shards =
            shard.count == 1 ? std::vector<u32>(units) : deal(shard.count);
        std::vector<u32> own;
        for (u32 unit = 0; unit < units; ++unit)
            if (shards[unit] == shard.index) own.push_back(unit);
        return own;
    }

    // If it ends early, the units after so many can no longer change the result.
    virtual u32 unitsNeeded(const StoredRun& /*stored*/) const { return units; }

    u32 units;
    u64 positions;
    // What `positions` counts.
    std::string noun = "position";
    bool endsEarly = false;
    // So much of it comes first and is far slower than the rest, and so says nothing of the rate.
    double slowShare = 0;
    // No number of units makes its result complete, so whatever there is counts as the result.
    bool isOpenEnded = false;
    // For a lister whose rows take long.
    u32 listingThreads = usableCores();
};

// "3", or "3 to 7".
inline std::string rangeText(i64 first, i64 last) {
    return std::to_string(first) + (first == last ? "" : " to " + std::to_string(last));
}

}  // namespace slime
