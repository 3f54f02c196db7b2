// The row join's lists: for one x and one root, the middles at which five cells of a row fit an
// arc. docs/internals/census.md derives what follows.
#pragma once

#include "search/solve/middle_filter.h"

namespace slime {

constexpr u32 kRowCells = 5;

// The boxes below rest on this rule's scramble, so the join serves no other.
HOST_DEVICE constexpr SlimeRule joinRule() { return SlimeRule(); }

using RowAngles = std::array<CellAngle, kRowCells>;

// How far a cell's input is from that of its row's first cell.
HOST_DEVICE constexpr u64 leadInRow(i32 x, u32 cell) {
    return termX(addWrapping(x, i32(cell))) - termX(x);
}

// The least and greatest lead over a first angle.
class AngleSpread {
public:
    HOST_DEVICE constexpr explicit AngleSpread(u32 firstAngle) : first_(firstAngle) {}

    HOST_DEVICE constexpr void add(u32 angle) {
        low_ = std::min(low_, i32(angle - first_));
        high_ = std::max(high_, i32(angle - first_));
    }

    HOST_DEVICE constexpr u32 length() const { return u32(high_) - u32(low_); }
    HOST_DEVICE constexpr u32 highest() const { return first_ + u32(high_); }

private:
    u32 first_;
    i32 low_ = 0;
    i32 high_ = 0;
};

HOST_DEVICE constexpr AngleSpread spreadAt(const RowAngles& row, u32 middle) {
    AngleSpread spread(row[0].at(joinRule(), middle));
    for (u32 cell = 1; cell < kRowCells; ++cell) spread.add(row[cell].at(joinRule(), middle));
    return spread;
}

// From one z to the next of its class, a row's middle gains kZSquareFactor on that of the row
// above. A middle's *key* is scaled so that this is one step.
constexpr u32 kKeysPerMiddle = u32(0 - inverseOf(kZSquareFactor));

HOST_DEVICE constexpr u32 middleWithKey(u32 key) {
    return (0 - key * kZSquareFactor) % kMiddleCount;
}

// A *bearing* is an angle less this much for each middle. It repeats with the middle, and it moves
// by less than 2^15 in one step of the key, so two rows can compare bearings for every z at once.
constexpr u32 kBearingPerStep = kZSquareFactor * kAnglePerMiddle % (1U << 15);
constexpr u32 kTurnPerMiddle = kBearingPerStep * u32(inverseOf(kZSquareFactor));
static_assert(kTurnPerMiddle << kMiddleBits == kAnglePerMiddle << kMiddleBits);

// The z of one class that are tried at once.
constexpr u32 kMaxSlots = 32;

// One middle of a list, with the 32nds of the circle in which an arc around the row may start.
//
//   bits  31..15: key    14..6: those bins, in a row    5: room for a carry    4..0: their rotation
//
// Adding a shift moves both the key and the rotation. The entry 0 meets nothing.
struct Entry {
    static constexpr u32 kKeyShift = 32 - kMiddleBits;
    static constexpr u32 kAngleShift = 27;
    static constexpr u32 kFirstBin = 6;
    static constexpr u32 kMostBins = kKeyShift - kFirstBin;
    static constexpr u32 kBinBits = ((1U << kMostBins) - 1) << kFirstBin;
    static constexpr u32 kDrift = kMaxSlots * kBearingPerStep;

    // One bin more than it touches, since a shift's rotation is rounded down.
    HOST_DEVICE static constexpr u32 binsFor(u32 firstStart, u32 slack) {
        return ((firstStart % (1U << kAngleShift) + slack + kDrift) >> kAngleShift) + 2;
    }

    // The arc may start from the bearing `firstStart` to `slack` beyond it.
    HOST_DEVICE static constexpr u32 of(u32 middle, u32 firstStart, u32 slack) {
        const u32 bins = ((1U << kFirstBin << binsFor(firstStart, slack)) - 1) & kBinBits;
        return (middle * kKeysPerMiddle << kKeyShift) | bins |
               ((firstStart >> kAngleShift) - kFirstBin) % 32;
    }

    // Brings a row whose middle is `lead` ahead into line with the held row.
    HOST_DEVICE static constexpr u32 shiftFor(u32 lead) {
        return ((0 - lead) * kKeysPerMiddle << kKeyShift) | (lead * kTurnPerMiddle >> kAngleShift);
    }

    HOST_DEVICE static constexpr u32 keyOf(u32 entry) { return entry >> kKeyShift; }

    // The bins that it touches, on the circle. A widened arc has more than an entry can hold, and
    // makes up for that here, on both sides.
    HOST_DEVICE static constexpr u32 binsOf(u32 entry, u32 surplus) {
        const u32 touched = ((entry & kBinBits) >> 1) & kBinBits;
        u32 bins = rotateRight(touched, 0 - entry);
        for (u32 i = 0; i < surplus; ++i) bins |= rotateRight(bins, 1) | rotateRight(bins, 31);
        return bins;
    }

    HOST_DEVICE static constexpr u32 surplusAt(u32 arc) {
        return std::max(binsFor(~0U, arc), u32{kMostBins}) - kMostBins;
    }
};
static_assert(Entry::surplusAt(kSlimeArc) == 0);

// Four bits of the middle in which the scramble does not change. Until one of the cells carries out
// of them, a step turns all cells alike.
template <u32 kShift>
struct LinearField {
    static constexpr u32 kScrambled = joinRule().middleScramble() >> kShift & 15;
    static_assert(kScrambled == 0 || kScrambled == 15);

    static constexpr u32 kStep = 1U << kShift;
    static constexpr u32 kBearingStep =
        kStep * ((kScrambled == 0 ? kAnglePerMiddle : 0 - kAnglePerMiddle) - kTurnPerMiddle);

    // The values of the field at which a run starts. The middle's own field must be 0.
    HOST_DEVICE static constexpr u32 runStarts(const RowAngles& row, u32 middle) {
        u32 starts = 0;
        for (const CellAngle cell : row)
            starts |= 1U << (0 - ((middle + cell.offset) >> kShift)) % 16;
        return starts;
    }

    HOST_DEVICE static constexpr u32 runLength(const RowAngles& row, u32 middle) {
        u32 fullest = 0;
        for (const CellAngle cell : row)
            fullest = std::max(fullest, (middle + cell.offset) & (15 * kStep));
        return 16 - fullest / kStep;
    }
};

using Across = LinearField<4>;
using Down = LinearField<kTailBits>;

// The tails with nothing in the field Across.
constexpr u32 kBareTails = kTailCount / 16;

HOST_DEVICE constexpr u32 bareTailAt(u32 index) { return index % 16 + index / 16 * 256; }

// The heads at which the row may fit the arc.
HOST_DEVICE inline u64 likelyHeads(const RowAngles& row, u32 tail, const FilterTables& tables) {
    return filterHeads(joinRule(), row.data(), kRowCells, tail, {0, kQuadrantLength}, tables);
}

// The heads at which a box starts.
HOST_DEVICE constexpr u64 cornerHeads(const RowAngles& row, u32 tail) {
    return Down::runStarts(row, tail) * u64{0x0001000100010001};
}

// A run in each of the two fields. Its middles all fit the arc, or none does.
struct Box {
    u32 corner;
    u32 width;
    u32 firstStart;
    u32 slack;

    // Multiplying by this and dropping 12 bits divides any index of a box by its width.
    HOST_DEVICE constexpr u32 reciprocal() const { return (4096 + width - 1) / width; }

    HOST_DEVICE constexpr u32 entryAt(u32 index, u32 reciprocal) const {
        const u32 down = index * reciprocal >> 12;
        const u32 across = index - down * width;
        return Entry::of(corner + across * Across::kStep + down * Down::kStep,
                         firstStart + across * Across::kBearingStep + down * Down::kBearingStep,
                         slack);
    }
};

// Returns how many middles of the box belong in the list.
HOST_DEVICE constexpr u32 fitBox(const RowAngles& row, u32 corner, u32 arc, Box& box) {
    const AngleSpread spread = spreadAt(row, corner);
    box = {corner, Across::runLength(row, corner), spread.highest() - arc - corner * kTurnPerMiddle,
           arc - spread.length()};
    return spread.length() <= arc ? box.width * Down::runLength(row, corner) : 0;
}

}  // namespace slime
