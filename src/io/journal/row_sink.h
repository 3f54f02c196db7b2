// Where rechecked results go: to the user, to a journal, or into memory.
#pragma once

#include <span>

#include "core/position.h"

namespace slime {

class RowSink {
public:
    RowSink() = default;
    RowSink(const RowSink&) = delete;
    RowSink& operator=(const RowSink&) = delete;
    virtual ~RowSink() = default;

    // The seeds ascend.
    virtual void addSeeds(Position at, std::span<const u64> seeds) = 0;
    virtual void addCount(Position at, u64 count, u64 firstSeed) = 0;

    // After each batch, and once at the end.
    virtual void flush() {}
    virtual void finish() {}
};

struct UnitTally {
    u32 unit = 0;
    u64 positions = 0;
    u64 jobs = 0;
    u64 matches = 0;
    // Of one worker.
    u64 microseconds = 0;

    // All but the unit's number.
    void add(const UnitTally& other) {
        positions += other.positions;
        jobs += other.jobs;
        matches += other.matches;
        microseconds += other.microseconds;
    }
};

// Takes each unit's rows, and then its tally.
class UnitSink : public RowSink {
public:
    virtual void endUnit(const UnitTally& tally) = 0;
};

}  // namespace slime
