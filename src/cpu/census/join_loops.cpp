// The row join's sets and joins on the CPU.
#include <algorithm>
#include <utility>

#include "cpu/census/join_stages.h"

// Highway compiles the rest of this file once for each instruction set. The loops of a fixed length
// call the arithmetic that the GPU uses, and the compiler turns them into vectors.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/census/join_loops.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace slime::cpu::HWY_NAMESPACE {
namespace {

constexpr u32 kLanes = 16;

class SetWriter {
public:
    SetWriter(const RowAngles& row, u32 arc, TailSet& set) : row_(row), arc_(arc), set_(set) {
        set.orders = {};
    }

    void add(u32 tail, u64 heads) {
        for (; heads != 0; heads &= heads - 1)
            corners_[count_++] = middleAt(tail, lowestBit(heads));
        if (count_ >= kCornersAtOnce) flush();
    }

    // Returns the set's size so far. It reads whole vectors of corners.
    u32 flush() {
        const u32 count = std::exchange(count_, 0);
        decltype(corners_) fits;
        for (u32 first = 0; first < count; first += kLanes)
            for (u32 i = 0; i < kLanes; ++i)
                fits[first + i] = u32{rowFits(row_, corners_[first + i], arc_)};
        // The corners of one tail lie together.
        for (u32 i = 0, last = kTailCount; i < count; ++i)
            if (fits[i] != 0 && corners_[i] % kTailCount != last)
                writeRun(last = corners_[i] % kTailCount);
        return size_;
    }

private:
    static constexpr u32 kCornersAtOnce = 256;

    void writeRun(u32 tail) {
        for (u32 left = Across::runLength(row_, tail); left != 0; --left, tail += Across::kStep) {
            set_.tails[size_++] = u16(tail);
            TailSet::mark(set_.orders, tail, [](u32& word, u32 bits) { word |= bits; });
        }
    }

    RowAngles row_;
    u32 arc_;
    TailSet& set_;
    std::array<u32, kCornersAtOnce + kHeadCount> corners_{};
    u32 count_ = 0;
    u32 size_ = 0;
};

HWY_FLATTEN u32 writeSet(u32 root, BlockRow cells, const FilterTables& tables, u32 arc,
                         TailSet& set) {
    constexpr u32 kLowTails = Across::kStep;
    RowAngles row;
    for (u32 cell = 0; cell < kRowCells; ++cell) row[cell] = cells.angle(root, cell);
    SetWriter writer(row, arc, set);
    // Bare tails with the same low bits have the same runs.
    for (u32 low = 0; low < kLowTails; ++low) {
        for (u32 starts = Across::runStarts(row, low); starts != 0; starts &= starts - 1) {
            for (u32 bare = low; bare < kBareTails; bare += kLowTails) {
                const u32 tail = bareTailAt(bare) + lowestBit(starts) * Across::kStep;
                if (const u64 heads = likelyHeads(row, tail, tables); heads != 0)
                    writer.add(tail, heads & cornerHeads(row, tail));
            }
        }
    }
    return writer.flush();
}

// It reads whole vectors of tails. Those past a set's end are left from another, and are ignored.
HWY_INLINE void joinRows(const ColumnJoin& join, const Pairing& pairing, const RowsBySize& rows,
                         u32 slots, const OnSurvivor& onSurvivor) {
    const u32 smallest = rows.numberAt(0);
    const u32 size = rows.smallestSize();
    std::array<RowProbe, kJoinRows - 1> probes;
    for (u32 other = 0; other < probes.size(); ++other)
        probes[other] = RowProbe(pairing, 0, rows.numberAt(other + 1), smallest);
    for (u32 first = 0; first < size; first += kLanes) {
        const u16* tails = &join.sets[pairing.rows[smallest].set()].tails[first];
        std::array<u32, kLanes> alive;
        u32 any = 0;
        for (u32 i = 0; i < kLanes; ++i) alive[i] = first + i < size ? slots : 0;
        for (u32 other = 0; other < join.otherRows && (other == 0 || any != 0); ++other) {
            any = 0;
            for (u32 i = 0; i < kLanes; ++i)
                any |= alive[i] &= probes[other].slotsWith(tails[i], join.sets);
        }
        for (u32 i = 0; any != 0 && i < kLanes; ++i)
            if (alive[i] != 0) onSurvivor(pairing, smallest, tails[i], alive[i]);
    }
}

HWY_FLATTEN u64 joinAll(const ColumnJoin& join, std::span<const Pairing> pairings,
                        const OnSurvivor& onSurvivor) {
    u64 jobs = 0;
    for (const Pairing& pairing : pairings) {
        const u32 slots = pairing.slots & join.band.slotsIn(join.column, pairing.zClass);
        jobs += bitCount(slots);
        if (slots == 0) continue;
        const RowsBySize rows(pairing, join.sizes, join.otherRows + 1);
        if (rows.smallestSize() != 0) joinRows(join, pairing, rows, slots, onSurvivor);
    }
    return jobs;
}

}  // namespace
}  // namespace slime::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slime::cpu {

HWY_EXPORT(writeSet);
HWY_EXPORT(joinAll);

u32 writeTailSet(u32 root, BlockRow cells, const FilterTables& tables, u32 arc, TailSet& set) {
    return HWY_DYNAMIC_DISPATCH(writeSet)(root, cells, tables, arc, set);
}

u64 joinTailSets(const ColumnJoin& join, std::span<const Pairing> pairings,
                 const OnSurvivor& onSurvivor) {
    return HWY_DYNAMIC_DISPATCH(joinAll)(join, pairings, onSurvivor);
}

}  // namespace slime::cpu
#endif
