// The tuned scans of one patch on the CPU, in the widest vectors that the processor has.
#pragma once

#include <atomic>

#include "cpu/shared_list.h"
#include "search/scan/world_scanner.h"

namespace slime::cpu {

struct MatchStore {
    SharedList<Spot>::Part& matches;
    u64* counts;

    void push(Spot spot) const { matches.push(spot); }
    void count(u32 bin, u64 amount) const { std::atomic_ref(counts[bin]) += amount; }
};

using CpuRecorder = Recorder<MatchStore>;

// Both take the patches from `begin` up to `end`. The second leaves out matches with a gaining
// cell.
void scanSlimeBits(const Scan& scan, const PatchGrid& grid, u32 begin, u32 end,
                   CpuRecorder& recorder);
void scanParityBits(const Scan& scan, const PatchGrid& grid, u32 begin, u32 end,
                    CpuRecorder& recorder);

}  // namespace slime::cpu
