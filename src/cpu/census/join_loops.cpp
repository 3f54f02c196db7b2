// The row join's lists, and the joins of one held list, on the CPU.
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

using Lanes = std::array<u32, kEntriesAtOnce>;

// Returns the end of the entries. It reads whole vectors of corners.
HWY_INLINE u32* writeBoxes(const RowAngles& row, const u32* corners, u32 count, u32 arc, u32* end) {
    for (u32 first = 0; first < count; first += kEntriesAtOnce) {
        Lanes sizes;
        Lanes widths;
        Lanes starts;
        Lanes slacks;
        for (u32 i = 0; i < kEntriesAtOnce; ++i) {
            Box box{};
            sizes[i] = fitBox(row, corners[first + i], arc, box);
            widths[i] = box.width;
            starts[i] = box.firstStart;
            slacks[i] = box.slack;
        }
        for (u32 i = 0; i < std::min(kEntriesAtOnce, count - first); ++i) {
            if (sizes[i] == 0) continue;
            const Box box{corners[first + i], widths[i], starts[i], slacks[i]};
            const u32 reciprocal = box.reciprocal();
            for (u32 done = 0; done < sizes[i]; done += kEntriesAtOnce) {
                u32* entries = end + done;
                for (u32 k = 0; k < kEntriesAtOnce; ++k)
                    entries[k] = box.entryAt(done + k, reciprocal);
            }
            end += sizes[i];
        }
    }
    return end;
}

HWY_FLATTEN u32 writeList(u32 root, i32 x, const FilterTables& tables, u32 arc, u32* entries) {
    constexpr u32 kCornersAtOnce = 256;
    constexpr u32 kLowTails = Across::kStep;
    RowAngles row;
    for (u32 cell = 0; cell < kRowCells; ++cell)
        row[cell] = CellAngle::of(joinRule(), root + leadInRow(x, cell));
    std::array<u32, kCornersAtOnce + kHeadCount> corners{};
    u32 count = 0;
    u32* end = entries;
    // Bare tails with the same low bits have the same runs.
    for (u32 low = 0; low < kLowTails; ++low) {
        for (u32 starts = Across::runStarts(row, low); starts != 0; starts &= starts - 1) {
            for (u32 bare = low; bare < kBareTails; bare += kLowTails) {
                const u32 tail = bareTailAt(bare) + lowestBit(starts) * Across::kStep;
                u64 heads = likelyHeads(row, tail, tables);
                if (heads == 0) continue;
                for (heads &= cornerHeads(row, tail); heads != 0; heads &= heads - 1)
                    corners[count++] = middleAt(tail, lowestBit(heads));
                if (count >= kCornersAtOnce)
                    end = writeBoxes(row, corners.data(), std::exchange(count, 0), arc, end);
            }
        }
    }
    return u32(writeBoxes(row, corners.data(), count, arc, end) - entries);
}

HWY_FLATTEN void joinAll(const HeldList& held, std::span<const StreamedJoin> joins,
                         const OnSurvivor& onSurvivor) {
    constexpr size_t kStreamedAtOnce = 512;
    JoinTables tables{};
    const u32 surplus = Entry::surplusAt(held.arc);
    for (const u32 entry : held.entries)
        tables.add(entry, held.slots, surplus, [](u32& word, u32 bits) { word |= bits; });
    std::array<u64, kRowCells> across;
    for (u32 cell = 0; cell < kRowCells; ++cell) across[cell] = leadInRow(held.x, cell);

    std::array<u32, kStreamedAtOnce> passed;
    for (size_t i = 0; i < joins.size(); ++i) {
        const auto& [list, join] = joins[i];
        // Most lists are short, and lie anywhere in memory.
        if (i + 2 < joins.size()) __builtin_prefetch(joins[i + 2].list.data());
        for (size_t first = 0; first < list.size(); first += kStreamedAtOnce) {
            u32 count = 0;
            for (const u32 entry :
                 list.subspan(first, std::min(kStreamedAtOnce, list.size() - first))) {
                passed[count] = entry + join.shift;
                count += u32{tables.mayMeet(entry + join.shift, rotateRight)};
            }
            for (const u32 entry : std::span(passed).first(count)) {
                const u32 key = Entry::keyOf(entry);
                for (u32 steps = tables.stepsWithPartner(key) & join.steps; steps != 0;
                     steps &= steps - 1) {
                    const u32 step = lowestBit(steps);
                    const u32 middle = middleWithKey(key + step);
                    if (join.thirdRowFits(across.data(), held.root, middle, step, held.arc))
                        onSurvivor(join.firstInput(held.root, middle, step), join.zAt(step));
                }
            }
        }
    }
}

}  // namespace
}  // namespace slime::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slime::cpu {

HWY_EXPORT(writeList);
HWY_EXPORT(joinAll);

u32 writeRowList(u32 root, i32 x, const FilterTables& tables, u32 arc, u32* entries) {
    return HWY_DYNAMIC_DISPATCH(writeList)(root, x, tables, arc, entries);
}

void joinWithHeld(const HeldList& held, std::span<const StreamedJoin> joins,
                  const OnSurvivor& onSurvivor) {
    HWY_DYNAMIC_DISPATCH(joinAll)(held, joins, onSurvivor);
}

}  // namespace slime::cpu
#endif
