// The row join: solid blocks in columns so tall that each class comes up many times. It intersects
// the tail sets of a block's rows, for every z of a class at once.
// docs/internals/census.md derives it.
#pragma once

#include "search/census/tail_sets.h"
#include "search/solve/top_search.h"

namespace slime {

// With fewer rows, so many tails survive that the search of each job does as well.
constexpr u32 kFewestJoinRows = 4;

constexpr u32 kXClassCount = 1U << 16;
constexpr u32 kZClassCount = 1U << 17;

// The z of one class that are tried at once.
constexpr u32 kMaxSlots = 32;

// The columns of one batch lie within a *band* of this height.
constexpr u32 kBandHeight = kMaxSlots * kZClassCount;

struct Band {
    i32 north;
    u32 height;

    bool operator==(const Band&) const = default;

    HOST_DEVICE constexpr u32 slotsOf(u32 zClass) const { return slotsAbove(height, zClass); }
    HOST_DEVICE constexpr u32 slots() const { return slotsOf(0); }

    HOST_DEVICE constexpr i32 zAt(u32 zClass, u32 slot) const {
        return addWrapping(north, i32(zClass + slot * kZClassCount));
    }

    // The slots of this class that lie in the column.
    HOST_DEVICE constexpr u32 slotsIn(Column column, u32 zClass) const {
        const auto above = [&](u32 row) { return u32((u64{1} << slotsAbove(row, zClass)) - 1); };
        const u32 first = u32(column.north.z) - u32(north);
        return above(first + column.height) & ~above(first);
    }

    // The class at which the second row's root is `step` past the first row's. The step must be
    // even.
    HOST_DEVICE constexpr u32 classWithStep(u32 step) const {
        const u32 twiceZ = (step - kZSquareFactor - kZFactor) * u32(inverseOf(kZSquareFactor));
        return (twiceZ / 2 - u32(north)) % kZClassCount;
    }

private:
    HOST_DEVICE static constexpr u32 slotsAbove(u32 row, u32 zClass) {
        return (row + kZClassCount - 1 - zClass) / kZClassCount;
    }
};

// Each step from row to row is 2 * kZSquareFactor longer than the last, so two roots fix the rest.
HOST_DEVICE constexpr u32 rootOfRow(u32 first, u32 second, u32 row) {
    return rootOf(first + row * (second - first) + row * (row - 1) * kZSquareFactor);
}

template <class IsRowRoot>
HOST_DEVICE bool completesBlock(u32 first, u32 second, u32 height, IsRowRoot isRowRoot) {
    for (u32 row = 2; row < height; ++row)
        if (!isRowRoot(rootOfRow(first, second, row))) return false;
    return true;
}

// The slots of a class in which the rows' inputs move evenly. Where the game's arithmetic wraps
// between two rows, a slot is left to another strand.
struct Strand {
    // How far each row's input is from the first row's, taken back to slot 0.
    std::array<u64, kJoinRows> leads;
    u32 slots;

    HOST_DEVICE static constexpr Strand of(Band band, u32 zClass, u32 slot) {
        const i32 z = band.zAt(zClass, slot);
        Strand strand{{}, 1U << slot};
        for (u32 row = 1; row < kJoinRows; ++row) {
            strand.leads[row] = termZ(addWrapping(z, i32(row))) - termZ(z) -
                                (u64{row} * slot * kZSquareFactor << kRootBits);
        }
        return strand;
    }

    HOST_DEVICE constexpr bool movesLike(const Strand& other) const {
        u64 difference = 0;
        for (u32 row = 1; row < kJoinRows; ++row) difference |= leads[row] ^ other.leads[row];
        return difference == 0;
    }
};

// Calls `found` with each strand of the class. Nearly always there is one.
template <class Found>
HOST_DEVICE void forEachStrand(Band band, u32 zClass, Found found) {
    for (u32 first = 0, taken = 0; first < band.slotsOf(zClass); ++first) {
        if ((taken >> first & 1) != 0) continue;
        Strand strand = Strand::of(band, zClass, first);
        for (u32 slot = first + 1; slot < band.slotsOf(zClass); ++slot) {
            const Strand other = Strand::of(band, zClass, slot);
            if (strand.movesLike(other)) strand.slots |= other.slots;
        }
        taken |= strand.slots;
        found(strand);
    }
}

HOST_DEVICE constexpr u32 joinedRowsOf(BlockSize block) {
    return std::min(block.height, u32{kJoinRows});
}

// One strand of one class root, which makes a join at each x.
struct alignas(16) Pairing {
    // nvcc takes bit-fields apart by bytes.
    class Row {
    public:
        Row() = default;
        HOST_DEVICE constexpr Row(u32 lead, u32 set)
            : both_(set * kTailCount + lead % kTailCount) {}

        // How far its tail is ahead of the first row's, at slot 0.
        HOST_DEVICE constexpr u32 lead() const { return both_ % kTailCount; }
        // The box of its root at first, and then the number of that box's set.
        HOST_DEVICE constexpr u32 set() const { return both_ / kTailCount; }

    private:
        u32 both_;
    };

    u32 root;
    u32 zClass;
    u32 slots;
    // Those past the joined ones repeat the first.
    std::array<Row, kJoinRows> rows;

    template <class BoxOf>
    HOST_DEVICE static Pairing of(u32 root, u32 zClass, const Strand& strand, u32 rowCount,
                                  BoxOf boxOf) {
        Pairing pairing{root, zClass, strand.slots, {}};
        for (u32 row = 0; row < kJoinRows; ++row) {
            const u64 input = root + (row < rowCount ? strand.leads[row] : 0);
            pairing.rows[row] = {middleOf(input), boxOf(rootOf(input))};
        }
        return pairing;
    }
};

// Sets differ in size a hundredfold, so a join goes through the tails of its smallest, and asks the
// next smallest first.
class RowsBySize {
public:
    HOST_DEVICE RowsBySize(const Pairing& pairing, const u16* sizes, u32 rowCount) {
        for (u32 row = 0; row < kJoinRows; ++row)
            keys_[row] = (row < rowCount ? sizes[pairing.rows[row].set()] : ~0U) * kKeyUnit + row;
        UNROLL
        for (u32 round = 0; round < kJoinRows; ++round) {
            for (u32 i = round % 2; i + 1 < kJoinRows; i += 2) {
                const u32 less = std::min(keys_[i], keys_[i + 1]);
                // Of a min beside a max, a CPU's compiler makes a branch.
                keys_[i + 1] ^= keys_[i] ^ less;
                keys_[i] = less;
            }
        }
    }

    HOST_DEVICE u32 numberAt(u32 rank) const { return keys_[rank] % kKeyUnit; }
    HOST_DEVICE u32 smallestSize() const { return keys_[0] / kKeyUnit; }

private:
    static constexpr u32 kKeyUnit = 8;

    std::array<u32, kJoinRows> keys_;
};

// The tail of the first row, where row number `number` has `tail`.
HOST_DEVICE constexpr u32 firstTailOf(const Pairing& pairing, u32 number, u32 tail, u32 slot) {
    return (tail - pairing.rows[number].lead() - number * slot * kZSquareFactor) % kTailCount;
}

// Asks one row which slots go with a tail of another. Tails are multiplied in the top bits of a
// word, which leaves the other bits of its two words free.
class alignas(8) RowProbe {
public:
    static constexpr u32 kFreeBits = 32 - kTailBits;
    static constexpr u32 kOrdersPerSet = sizeof(TailSet) / sizeof(u32) / TailOrder::kWords;
    // In the array that slotsWith is given.
    static constexpr u32 kMostSets = (1U << kFreeBits) / kOrdersPerSet;
    static_assert(kMostBoxes <= kMostSets);

    RowProbe() = default;

    // The pairing's sets count from `firstSet`.
    HOST_DEVICE RowProbe(const Pairing& pairing, u32 firstSet, u32 asked, u32 other) {
        const Pairing::Row row = pairing.rows[asked];
        const u32 number = TailOrder::numberFor(i32(asked - other));
        const TailOrder order = TailOrder::numbered(number);
        orderAndFactor_ = ((firstSet + row.set()) * kOrdersPerSet + number) * kTailCount +
                          order.inverseOdd % kTailCount;
        leadAndTwos_ = ((row.lead() - pairing.rows[other].lead()) * order.inverseOdd << kFreeBits) +
                       order.twos;
    }

    HOST_DEVICE u32 slotsWith(u32 tail, const TailSet* sets) const {
        const TailOrder order{orderAndFactor_, leadAndTwos_ % 32};
        const u32 scaled = ((tail << kFreeBits) * orderAndFactor_ + leadAndTwos_) >> kFreeBits;
        const u32 first = orderAndFactor_ / kTailCount * TailOrder::kWords;
        const u32 word = order.wordOf(scaled);
        const u32* words = reinterpret_cast<const u32*>(sets);
        return funnelShiftRight(words[first | word], words[first | order.wordAfter(word)],
                                order.bitOf(scaled));
    }

private:
    u32 orderAndFactor_;
    u32 leadAndTwos_;
};

// Takes a tail of the smallest row at which every joined row fits an arc, though each with heads of
// its own, through the head filter and the exact test.
template <class Sink>
HOST_DEVICE void finishTail(const Pairing& pairing, u32 smallest, u32 smallestTail, u32 slots,
                            Band band, Column column, PatternView pattern,
                            const FilterTables& tables, const SearchTarget& target, Sink& sink) {
    for (; slots != 0; slots &= slots - 1) {
        const u32 slot = lowestBit(slots);
        const Placement placed{pattern, {column.north.x, band.zAt(pairing.zClass, slot)}};
        const Job job{placed.at, column.first + (u32(placed.at.z) - u32(column.north.z)),
                      pairing.root};
        const u32 tail = firstTailOf(pairing, smallest, smallestTail, slot);
        TopSearch tops(placed, job, target, sink);
        const auto cellAt = [&](u32 cell) { return cellAngle(placed, job.root, cell); };
        for (u64 heads = filterHeads(pattern.rule, cellAt, pattern.filterCount(), tail, tables);
             heads != 0; heads &= heads - 1)
            tops.take(middleAt(tail, lowestBit(heads)), AngleWindow(target.arc), 1);
    }
}

// So few blocks match that a count is a list.
inline SearchTarget joinTarget(u32 arc, Goal goal) {
    return {{}, arc, goal == Goal::counts ? Goal::seeds : goal};
}

// Whether the row join takes this pattern.
inline bool isJoinable(const Pattern& pattern) {
    const BlockSize block = pattern.solidBlock();
    return block.width >= kFewestRowCells && block.height >= kFewestJoinRows;
}

}  // namespace slime
