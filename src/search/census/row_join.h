// The row join: solid blocks in columns so tall that each class comes up many times. It pairs the
// lists of two neighbouring rows of a block, for every z of a class at once.
// docs/internals/census.md derives it.
#pragma once

#include "search/census/row_lists.h"

namespace slime {

// The join looks at this many rows of a block, and leaves the rest to the exact test.
constexpr u32 kJoinRows = 5;

constexpr u32 kXClassCount = 1U << 16;
constexpr u32 kZClassCount = 1U << 17;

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
template <class IsRowRoot>
HOST_DEVICE bool completesBlock(u32 first, u32 second, u32 height, IsRowRoot isRowRoot) {
    u32 step = second - first;
    u32 root = second;
    for (u32 row = 2; row < height; ++row) {
        step += 2 * kZSquareFactor;
        root += step;
        if (!isRowRoot(root % kRootCount)) return false;
    }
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

// A list costs as much as dozens of joins, so a pairing asks only for the lists of the two
// neighbours that most others can use too. This is the upper one.
HOST_DEVICE constexpr u32 mostSharedNeighbours(const std::array<u32, kJoinRows>& roots,
                                               const u32* usesOfRoot) {
    u32 best = 0;
    float leastShare = 3;
    for (u32 row = 0; row + 1 < kJoinRows; ++row) {
        const float share =
            1.0F / float(usesOfRoot[roots[row]]) + 1.0F / float(usesOfRoot[roots[row + 1]]);
        if (share < leastShare) best = row;
        leastShare = std::min(leastShare, share);
    }
    return best;
}

// For a row whose list nobody asked for.
constexpr u32 kNoList = ~0U;
constexpr u32 kUnknownLength = ~0U;

// One row's list is held as tables, a neighbour's is streamed past them, and a third row checks
// what they have in common.
struct Roles {
    u32 held;
    u32 streamed;
    u32 third;
};

// Lists differ in length a hundredfold, so this choice saves nine tenths of the work. Two
// neighbours' lengths must be known.
HOST_DEVICE constexpr Roles chooseRoles(const std::array<u32, kJoinRows>& lengths) {
    // A held list of this length lets so many entries through that it doubles the cost of each.
    constexpr u64 kDoublingLength = 512;
    Roles roles{};
    u64 leastCost = ~u64{0};
    for (u32 row = 0; row + 1 < kJoinRows; ++row) {
        const u32 longer = std::max(lengths[row], lengths[row + 1]);
        const u64 cost = std::min(lengths[row], lengths[row + 1]) * (kDoublingLength + longer);
        if (longer == kUnknownLength || cost >= leastCost) continue;
        leastCost = cost;
        roles = lengths[row] == longer ? Roles{row, row + 1, 0} : Roles{row + 1, row, 0};
    }
    u32 shortest = kUnknownLength;
    for (u32 row = 0; row < kJoinRows; ++row) {
        if (row == roles.held || row == roles.streamed || lengths[row] > shortest) continue;
        shortest = lengths[row];
        roles.third = row;
    }
    return roles;
}

// One strand of one class root at one x. It tries the slots in *steps*, which run northwards if the
// streamed row is north of the held one. Either way a key has its partner at key + step.
struct Join {
    u32 shift;
    u32 steps;
    // The third row's first input at step 0, where the held row's middle is 0.
    u32 thirdRoot;
    u32 thirdMiddle;
    // The block's z at step 0.
    i32 z;
    u8 heldRow;
    i8 direction;
    // How many rows the third is from the held one, in that direction.
    i16 thirdDistance;

    // `root` is the first row's.
    HOST_DEVICE static constexpr Join of(u32 root, const Strand& strand, u32 slots, Roles roles,
                                         Band band, u32 zClass) {
        const bool goesNorth = roles.streamed < roles.held;
        const u32 firstSlot = goesNorth ? band.slots() - 1 : 0;
        const auto inputOf = [&](u32 row) {
            return root + strand.leads[row] + (u64{row} * firstSlot * kZSquareFactor << kRootBits);
        };
        const auto leadOf = [&](u32 row) {
            return u32(inputOf(row) >> kRootBits) - u32(inputOf(roles.held) >> kRootBits);
        };
        const i32 direction = goesNorth ? -1 : 1;
        return {Entry::shiftFor(leadOf(roles.streamed)),
                goesNorth ? reverseBits(slots) >> (kMaxSlots - 1 - firstSlot) : slots,
                rootOf(inputOf(roles.third)),
                leadOf(roles.third),
                band.zAt(zClass, firstSlot),
                u8(roles.held),
                i8(direction),
                i16(direction * i32(roles.third - roles.held))};
    }

    HOST_DEVICE constexpr i32 zAt(u32 step) const {
        return addWrapping(z, direction * i32(step * kZClassCount));
    }

    // Whether the third row and the held one fit an arc together. `across` has each cell's
    // leadInRow.
    HOST_DEVICE constexpr bool thirdRowFits(const u64* across, u32 heldRoot, u32 heldMiddle,
                                            u32 step, u32 arc) const {
        const u32 middle = heldMiddle + thirdMiddle + u32(thirdDistance) * step * kZSquareFactor;
        const u64 third = thirdRoot + (u64{middle} << kRootBits);
        AngleSpread spread(angleOf(joinRule(), third));
        for (u32 cell = 1; cell < kRowCells; ++cell)
            spread.add(angleOf(joinRule(), third + across[cell]));
        if (spread.length() > arc) return false;
        const u64 held = heldRoot + (u64{heldMiddle} << kRootBits);
        for (u32 cell = 0; cell < kRowCells; ++cell)
            spread.add(angleOf(joinRule(), held + across[cell]));
        return spread.length() <= arc;
    }

    // The input of the block's first cell, but for its top.
    HOST_DEVICE constexpr u64 firstInput(u32 heldRoot, u32 heldMiddle, u32 step) const {
        return heldRoot + (u64{heldMiddle} << kRootBits) + termZ(zAt(step)) -
               termZ(addWrapping(zAt(step), heldRow));
    }
};

// The held list, by key.
struct JoinTables {
    static constexpr u32 kWords = kMiddleCount / 32;
    // A list has many keys with the same low bits. The odd size, and wordOf, spread them over the
    // memory banks.
    static constexpr u32 kCells = kWords + kHeadCount;

    // For each cell of about 32 keys, the bins of all their partners.
    std::array<u32, kCells> bins;
    std::array<u32, kWords> keys;

    HOST_DEVICE static constexpr u32 wordOf(u32 key) {
        return (key / 32 ^ key / 4096 % 32) % kWords;
    }
    HOST_DEVICE static constexpr u32 cellOf(u32 entry) { return u32(u64{entry} * kCells >> 32); }

    template <class SetBits>
    HOST_DEVICE void add(u32 entry, u32 slots, u32 surplus, SetBits setBits) {
        const u32 key = Entry::keyOf(entry);
        setBits(keys[wordOf(key)], 1U << key % 32);
        // An entry's low bits count towards its cell.
        const u32 last = cellOf(((key + 1) << Entry::kKeyShift) - 1);
        const u32 touched = Entry::binsOf(entry, surplus);
        setBits(bins[last], touched);
        for (u32 cell = cellOf((key + 1 - slots) << Entry::kKeyShift); cell != last;
             cell = cell + 1 == kCells ? 0 : cell + 1) {
            setBits(bins[cell], touched);
        }
    }

    // A GPU rotates in one instruction, which its compiler does not find.
    template <class Rotate>
    HOST_DEVICE constexpr bool mayMeet(u32 shiftedEntry, Rotate rotate) const {
        return (rotate(bins[cellOf(shiftedEntry)], shiftedEntry) & shiftedEntry &
                Entry::kBinBits) != 0;
    }

    HOST_DEVICE constexpr u32 stepsWithPartner(u32 key) const {
        return u32(((u64{keys[wordOf(key + 32)]} << 32) | keys[wordOf(key)]) >> key % 32);
    }
};

// Whether the row join takes this pattern.
inline bool isJoinable(const Pattern& pattern) {
    const BlockSize block = pattern.solidBlock();
    return block.width >= kRowCells && block.height >= kJoinRows;
}

}  // namespace slime
