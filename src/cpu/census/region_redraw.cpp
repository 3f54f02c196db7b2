// The redraw route over a region: a thread takes one input at a time.
#include <mutex>

#include "core/thread_pool.h"
#include "cpu/solve/stages.h"

namespace slime::cpu {
namespace {

std::vector<Line> linesAlong(const Axis& axis, u64 input) {
    std::vector<Line> lines;
    for (u64 chunk = 0; chunk < axis.chunks(); ++chunk) {
        axis.forEachLine(input, chunk, [&](Line line) { lines.push_back(line); });
    }
    return lines;
}

}  // namespace

std::vector<Match> searchRegionRedraws(const Pattern& pattern, const RedrawBatch& batch,
                                       u32 threads) {
    const BlockSize block = pattern.solidBlock();
    std::vector<Match> matches;
    std::mutex mutex;
    const auto keep = [&](Match match) {
        const std::scoped_lock lock(mutex);
        matches.push_back(match);
    };
    parallelFor(threads, batch.inputs.size(), 1, [&](u64 index, u64 /*end*/, u32 /*worker*/) {
        const u64 input = batch.inputs[index];
        const std::vector<Line> rows = linesAlong(Axis::alongX(batch, block), input);
        if (rows.empty()) return;
        for (const Line column : linesAlong(Axis::alongZ(batch, block), input)) {
            for (const Line row : rows) checkCrossing(pattern.view(), input, row, column, keep);
        }
    });
    return matches;
}

}  // namespace slime::cpu
