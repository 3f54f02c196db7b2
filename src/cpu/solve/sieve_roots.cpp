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
using Lanes = hn::CappedTag<u32, 16>;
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
    std::array<u32, 16> words{};
    hn::StoreU(alive, Lanes(), words.data());
    for (u32 lane = 0; lane < hn::Lanes(Lanes()); ++lane)
        for (u32 bits = words[lane]; bits != 0; bits &= bits - 1)
            roots.push_back(RootSieve::rootAt(firstWord + lane, u32(std::countr_zero(bits))));
}

void sieve(const RootSieve& table, const Placement& placed, std::vector<u32>& roots) {
    // Fewer cells than this almost never empty four vectors.
    constexpr u32 kCellsBeforeFirstLook = 16;
    const u32 cellCount = placed.pattern.filterCount();
    std::array<u32, kMaxFilterCells> shifts{};
    for (u32 cell = 0; cell < cellCount; ++cell) shifts[cell] = sieveShift(placed, cell);

    const u32* words = table.words.data();
    const size_t lanes = hn::Lanes(Lanes());
    for (u32 first = 0; first < RootSieve::kWords; first += u32(4 * lanes)) {
        Words a = hn::Set(Lanes(), ~0U);
        Words b = a;
        Words c = a;
        Words d = a;
        bool anyLeft = true;
        for (u32 cell = 0; cell < cellCount && anyLeft;) {
            const u32 nextLook = std::min(std::max(cell + 3, kCellsBeforeFirstLook), cellCount);
            for (; cell < nextLook; ++cell) {
                const u32* run = words + RootSieve::indexOf(first + shifts[cell]);
                const u32 rotation = RootSieve::rotationOf(first + shifts[cell]);
                a = hn::And(a, rotatedWords(run, rotation));
                b = hn::And(b, rotatedWords(run + lanes, rotation));
                c = hn::And(c, rotatedWords(run + 2 * lanes, rotation));
                d = hn::And(d, rotatedWords(run + 3 * lanes, rotation));
            }
            anyLeft = !isZero(hn::Or(hn::Or(a, b), hn::Or(c, d)));
        }
        if (!anyLeft) continue;
        listRoots(a, first, roots);
        listRoots(b, first + u32(lanes), roots);
        listRoots(c, first + u32(2 * lanes), roots);
        listRoots(d, first + u32(3 * lanes), roots);
    }
}

}  // namespace
}  // namespace slime::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slime::cpu {

HWY_EXPORT(sieve);

void sieveRoots(const RootSieve& table, const Placement& placed, std::vector<u32>& roots) {
    roots.clear();
    HWY_DYNAMIC_DISPATCH(sieve)(table, placed, roots);
}

}  // namespace slime::cpu
#endif
