// Where rechecked results go: to the user, to a journal, or into memory.
#pragma once

#include <span>
#include <string_view>

#include "math/integers.h"

namespace slime {

// Only the search that makes a row knows what its numbers mean. A journal stores it as it is.
struct Row {
    std::string_view kind;
    std::span<const i64> numbers;
};

class RowSink {
public:
    virtual ~RowSink() = default;

    virtual void add(const Row& row) = 0;
    // Rows of one kind, with so many numbers each.
    virtual void addAll(std::string_view kind, std::span<const i64> numbers, size_t width) {
        for (size_t first = 0; first < numbers.size(); first += width)
            add({kind, numbers.subspan(first, width)});
    }
    // After each batch.
    virtual void flush() {}
};

struct Tally {
    u64 positions = 0;
    u64 jobs = 0;
    u64 matches = 0;
    // Of one worker.
    u64 microseconds = 0;

    void add(const Tally& other) {
        positions += other.positions;
        jobs += other.jobs;
        matches += other.matches;
        microseconds += other.microseconds;
    }
};

// Takes each unit's rows, and then its tally.
class UnitSink : public RowSink {
public:
    // May wait until the sink is ready for this unit. False if it wants no more.
    virtual bool awaitTurn(u32 /*unit*/) { return true; }
    virtual void endUnit(u32 unit, const Tally& tally) = 0;

    // In place of endUnit. The rows so far, and this tally of them, count only in some sinks.
    virtual void cutShort(const Tally& /*partial*/) {}
    virtual bool keepsPartialUnits() const { return false; }

    // Once for each worker, when it has no more to hand over.
    virtual void release() {}
};

}  // namespace slime
