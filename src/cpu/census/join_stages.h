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

// One strand of one class root, which makes a join at each x.
struct RowPairing {
    u32 root;
    u32 zClass;
    const Strand* strand;
    // The number of each row's list.
    std::array<u32, kJoinRows> lists;
};

// What all columns of one x class and one band have in common.
struct RowPairings {
    std::vector<RowPairing> items;
    std::vector<u32> rootOfList;
};

RowPairings pairRowRoots(ThreadPool& pool, BlockSize block, const BandStrands& strands, i32 x);

// The inner loops, each in the widest vectors that the processor has.

// Entries are written so many at a time, also past the end of a list.
constexpr u32 kEntriesAtOnce = 16;

// Returns its length. There must be room for every middle.
u32 writeRowList(u32 root, i32 x, const FilterTables& tables, u32 arc, u32* entries);

struct StreamedJoin {
    std::span<const u32> list;
    Join join;
};

struct HeldList {
    std::span<const u32> entries;
    u32 root;
    i32 x;
    u32 slots;
    u32 arc;
};

// Gets each middle that three rows did not rule out.
using OnSurvivor = std::function<void(u64 firstInput, i32 z)>;

void joinWithHeld(const HeldList& held, std::span<const StreamedJoin> joins,
                  const OnSurvivor& onSurvivor);

}  // namespace slime::cpu
