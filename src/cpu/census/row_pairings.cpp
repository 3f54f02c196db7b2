// The row join's first stage: the roots of one row, and the pairs of them that start a whole block.
#include <algorithm>

#include "cpu/census/join_stages.h"
#include "cpu/shared_list.h"

namespace slime::cpu {
namespace {

std::vector<u8> markRowRoots(i32 x, u32 width) {
    std::vector<u8> isRowRoot(kRootCount, 1);
    for (u32 cell = 0; cell < width; ++cell) {
        const u64 lead = leadInRow(x, cell);
        for (u32 root = 0; root < kRootCount; ++root)
            isRowRoot[root] &= u8{joinRule().isEven(root + lead)};
    }
    return isRowRoot;
}

void addPairings(const BandStrands& strands, u32 first, u32 second,
                 SharedList<RowPairing>::Part& found) {
    const u32 zClass = strands.band().classWithStep(second - first);
    for (const Strand& strand : strands.of(zClass)) {
        RowPairing pairing{first, zClass, &strand, {}};
        for (u32 row = 0; row < kJoinRows; ++row)
            pairing.lists[row] = rootOf(first + strand.leads[row]);
        found.push(pairing);
    }
}

// Replaces the rows' roots by the numbers of their lists.
std::vector<u32> numberLists(std::span<RowPairing> pairings) {
    std::vector<u32> usesOfRoot(kRootCount);
    for (const RowPairing& pairing : pairings)
        for (const u32 root : pairing.lists) ++usesOfRoot[root];
    std::vector<u32> listOfRoot(kRootCount, kNoList);
    std::vector<u32> rootOfList;
    for (const RowPairing& pairing : pairings) {
        const u32 upper = mostSharedNeighbours(pairing.lists, usesOfRoot.data());
        for (const u32 root : std::span(pairing.lists).subspan(upper, 2)) {
            if (listOfRoot[root] != kNoList) continue;
            listOfRoot[root] = u32(rootOfList.size());
            rootOfList.push_back(root);
        }
    }
    for (RowPairing& pairing : pairings)
        for (u32& row : pairing.lists) row = listOfRoot[row];
    return rootOfList;
}

}  // namespace

BandStrands::BandStrands(Band band) : band_(band), starts_(kZClassCount + 1) {
    for (u32 zClass = 0; zClass < kZClassCount; ++zClass) {
        forEachStrand(band, zClass, [&](const Strand& strand) { strands_.push_back(strand); });
        starts_[zClass + 1] = u32(strands_.size());
    }
}

RowPairings pairRowRoots(ThreadPool& pool, BlockSize block, const BandStrands& strands, i32 x) {
    const std::vector<u8> marks = markRowRoots(x, block.width);
    const auto isRowRoot = [&](u32 root) { return marks[root] != 0; };
    // Only roots of the same parity can follow each other.
    std::array<std::vector<u32>, 2> byParity;
    for (u32 root = 0; root < kRootCount; ++root)
        if (isRowRoot(root)) byParity[root % 2].push_back(root);

    SharedList<RowPairing> found(pool.size(), ~u64{0});
    for (const std::vector<u32>& fellows : byParity) {
        pool.forEach(fellows.size(), 64, [&](u64 begin, u64 end, u32 thread) {
            for (const u32 first : std::span(fellows).subspan(begin, end - begin)) {
                for (const u32 second : fellows) {
                    if (!completesBlock(first, second, block.height, isRowRoot)) continue;
                    addPairings(strands, first, second, found.part(thread));
                }
            }
        });
    }
    RowPairings pairings{found.gather(), {}};
    pairings.rootOfList = numberLists(pairings.items);
    return pairings;
}

}  // namespace slime::cpu
