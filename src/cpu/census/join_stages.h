// The row join's stages on the CPU. search/census/row_join.h has the arithmetic.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/thread_pool.h"
#include "search/census/row_join.h"

namespace slime::cpu {

class BandStrands {
public:
    explicit BandStrands(Band band);

    Band band() const { return band_; }
    std::span<const Strand> of(u32 zClass) const {
        return std::span(strands_).subspan(starts_[zClass], starts_[zClass + 1] - starts_[zClass]);
    }

private:
    Band band_;
    std::vector<u32> starts_;
    std::vector<Strand> strands_;
};

// What all columns of one x class and one band have in common.
struct RowPairings {
    std::vector<Pairing> items;
    std::vector<u32> rootOfSet;
};

RowPairings pairRowRoots(ThreadPool& pool, BlockSize block, const BandStrands& strands, i32 x);

// The inner loops, each in the widest vectors that the processor has.

// Returns its size.
u32 writeTailSet(u32 root, BlockRow cells, const FilterTables& tables, u32 arc, TailSet& set);

struct ColumnJoin {
    Column column;
    Band band;
    u32 otherRows;
    const TailSet* sets;
    const u16* sizes;
};

using OnSurvivor = std::function<void(const Pairing&, u32 smallestRow, u32 tail, u32 slots)>;

// Returns their jobs.
u64 joinTailSets(const ColumnJoin& join, std::span<const Pairing> pairings,
                 const OnSurvivor& onSurvivor);

}  // namespace slime::cpu
