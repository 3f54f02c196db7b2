// Lists the chunks of known worlds that gain by the redraw.
#pragma once

#include "core/thread_pool.h"
#include "cpu/shared_list.h"
#include "search/scan/gaining_chunks.h"

namespace slime::cpu {

inline std::vector<Spot> listGainingChunks(ThreadPool& pool, const Scan& scan, GainingBand band) {
    const GainingTable& table = gainingTable(scan.pattern.rule);
    SharedList<Spot> chunks(pool.size(), ~u64{0});
    pool.forEach(u64{scan.worlds} * band.rows, 1 << 14, [&](u64 begin, u64 end, u32 thread) {
        for (u64 i = begin; i < end; ++i)
            band.forEachInItem(table, scan, i,
                               [&](Spot chunk) { chunks.part(thread).push(chunk); });
    });
    return chunks.gather();
}

}  // namespace slime::cpu
