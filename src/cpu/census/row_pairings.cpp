// The row join's first stage: the roots of one row, and the pairs of them that start a whole block.
#include <algorithm>

#include "cpu/census/join_stages.h"
#include "cpu/shared_list.h"

namespace slime::cpu {
namespace {

std::vector<u8> markRowRoots(BlockRow row) {
    std::vector<u8> isRowRoot(kRootCount, 1);
    for (u32 cell = 0; cell < row.width; ++cell) {
        const u64 lead = row.lead(cell);
        for (u32 root = 0; root < kRootCount; ++root)
            isRowRoot[root] &= u8{joinRule().isEven(root + lead)};
    }
    return isRowRoot;
}

// Turns the boxes that the pairings name into sets, and returns a root of each.
std::vector<u32> numberSets(std::span<Pairing> pairings, std::span<const u32> rootOfBox) {
    constexpr u32 kNoSet = ~0U;
    std::vector<u32> setOfBox(kRootCount, kNoSet);
    std::vector<u32> rootOfSet;
    for (Pairing& pairing : pairings) {
        for (Pairing::Row& row : pairing.rows) {
            if (setOfBox[row.set()] == kNoSet) {
                setOfBox[row.set()] = u32(rootOfSet.size());
                rootOfSet.push_back(rootOfBox[row.set()]);
            }
            row = {row.lead(), setOfBox[row.set()]};
        }
    }
    return rootOfSet;
}

}  // namespace

BandStrands::BandStrands(Band band) : band_(band), starts_(kZClassCount + 1) {
    for (u32 zClass = 0; zClass < kZClassCount; ++zClass) {
        forEachStrand(band, zClass, [&](const Strand& strand) { strands_.push_back(strand); });
        starts_[zClass + 1] = u32(strands_.size());
    }
}

RowPairings pairRowRoots(ThreadPool& pool, BlockSize block, const BandStrands& strands, i32 x) {
    const std::vector<u8> marks = markRowRoots({x, block.width});
    const auto isRowRoot = [&](u32 root) { return marks[root] != 0; };
    // Only roots of the same parity can follow each other.
    std::array<std::vector<u32>, 2> byParity;
    std::vector<u32> boxes(kRootCount);
    std::vector<u32> rootOfBox(kRootCount);
    for (u32 root = 0; root < kRootCount; ++root) {
        if (!isRowRoot(root)) continue;
        byParity[root % 2].push_back(root);
        boxes[root] = boxOfRoot(root, {x, block.width});
        rootOfBox[boxes[root]] = root;
    }

    SharedList<Pairing> found(pool.size(), ~u64{0});
    const auto addPairings = [&](u32 first, u32 second, u32 thread) {
        const u32 zClass = strands.band().classWithStep(second - first);
        for (const Strand& strand : strands.of(zClass))
            found.part(thread).push(Pairing::of(first, zClass, strand, joinedRowsOf(block),
                                                [&](u32 root) { return boxes[root]; }));
    };
    for (const std::vector<u32>& fellows : byParity) {
        pool.forEach(fellows.size(), 64, [&](u64 begin, u64 end, u32 thread) {
            for (const u32 first : std::span(fellows).subspan(begin, end - begin)) {
                for (const u32 second : fellows)
                    if (completesBlock(first, second, block.height, isRowRoot))
                        addPairings(first, second, thread);
            }
        });
    }
    RowPairings pairings{found.gather(), {}};
    pairings.rootOfSet = numberSets(pairings.items, rootOfBox);
    return pairings;
}

}  // namespace slime::cpu
