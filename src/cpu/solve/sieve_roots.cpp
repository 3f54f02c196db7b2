// The root sieve on the CPU.
#include "cpu/solve/stages.h"

#include <array>
#include <bit>

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/solve/sieve_roots.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace slime::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr u32 kMostLanes = 16;
using Lanes = hn::CappedTag<u32, kMostLanes>;
using Words = hn::Vec<Lanes>;

HWY_INLINE Words rotatedWords(const u32* words, u32 rotation) {
    const Words loaded = hn::LoadU(Lanes(), words);
    return hn::Or(hn::Shr(loaded, hn::Set(Lanes(), rotation)),
                  hn::Shl(loaded, hn::Set(Lanes(), -rotation % 32)));
}

HWY_INLINE bool isZero(Words words) {
    return hn::AllTrue(Lanes(), hn::Eq(words, hn::Zero(Lanes())));
}

HWY_INLINE void listRoots(Words alive, u32 firstWord, std::vector<u32>& roots) {
    if (isZero(alive)) return;
    std::array<u32, kMostLanes> words{};
    hn::StoreU(alive, Lanes(), words.data());
    for (u32 lane = 0; lane < hn::Lanes(Lanes()); ++lane)
        for (u32 bits = words[lane]; bits != 0; bits &= bits - 1)
            roots.push_back(RootSieve::rootAt(firstWord + lane, u32(std::countr_zero(bits))));
}

// Shifted copies of some sets, to be ANDed.
struct Copies {
    struct Copy {
        const RootSieve* set;
        u32 shift;
    };

    std::array<Copy, CellGrid::kLongestSide + kMaxFilterCells> items;
    u32 count = 0;
    // Fewer than this almost never empty four vectors.
    u32 beforeFirstLook = 0;

    void add(const RootSieve& set, u32 shift) { items[count++] = {&set, shift}; }
};

// Calls take(words, number of the first) with each vector of the result, and may skip empty ones.
template <class Take>
HWY_INLINE void intersect(const Copies& copies, Take take) {
    const auto lanes = u32(hn::Lanes(Lanes()));
    for (u32 first = 0; first < RootSieve::kWords; first += 4 * lanes) {
        Words a = hn::Set(Lanes(), ~0U);
        Words b = a;
        Words c = a;
        Words d = a;
        bool anyLeft = true;
        for (u32 i = 0; i < copies.count && anyLeft;) {
            const u32 nextLook = std::min(std::max(i + 3, copies.beforeFirstLook), copies.count);
            for (; i < nextLook; ++i) {
                const auto [set, shift] = copies.items[i];
                const u32* run = &set->words[RootSieve::indexOf(first + shift)];
                const u32 rotation = RootSieve::rotationOf(first + shift);
                a = hn::And(a, rotatedWords(run, rotation));
                b = hn::And(b, rotatedWords(run + lanes, rotation));
                c = hn::And(c, rotatedWords(run + size_t{2} * lanes, rotation));
                d = hn::And(d, rotatedWords(run + size_t{3} * lanes, rotation));
            }
            anyLeft = !isZero(hn::Or(hn::Or(a, b), hn::Or(c, d)));
        }
        if (!anyLeft) continue;
        take(a, first);
        take(b, first + lanes);
        take(c, first + 2 * lanes);
        take(d, first + 3 * lanes);
    }
}

// The roots of the grid's first cell that its whole row allows.
HWY_INLINE void sieveColumns(const RootSieve& table, const CellGrid& grid, Position at,
                             RootSieve& row) {
    Copies copies{{}, 0, grid.width};
    for (u32 column = 0; column < grid.width; ++column)
        copies.add(table, grid.columnShift(at, column));
    std::fill_n(row.words.begin(), RootSieve::kWords, 0);
    intersect(copies, [&](Words words, u32 first)
                          HWY_ATTR { hn::Store(words, Lanes(), &row.words[first]); });
    for (u32 word = 0; word < 4 * kMostLanes; ++word)
        row.words[RootSieve::kWords + word] = rotateRight(row.words[word], 1);
}

void sieve(const RootSieve& table, const CellGrid* grid, const Placement& placed,
           std::vector<u32>& roots) {
    Copies copies{{}, 0, 16};
    RootSieve row;
    if (grid != nullptr) {
        sieveColumns(table, *grid, placed.at, row);
        for (u32 i = 0; i < grid->height; ++i)
            copies.add(row, grid->firstShift(placed) + grid->rowShift(placed.at, i));
        copies.beforeFirstLook = grid->height;
    }
    if (grid == nullptr || !grid->isWhole)
        for (u32 cell = 0; cell < placed.pattern.filterCount(); ++cell)
            copies.add(table, sieveShift(placed, cell));
    intersect(copies, [&](Words words, u32 first) HWY_ATTR { listRoots(words, first, roots); });
}

}  // namespace
}  // namespace slime::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slime::cpu {

HWY_EXPORT(sieve);

void sieveRoots(const RootSieve& table, const CellGrid* grid, const Placement& placed,
                std::vector<u32>& roots) {
    roots.clear();
    HWY_DYNAMIC_DISPATCH(sieve)(table, grid, placed, roots);
}

}  // namespace slime::cpu
#endif
