// The redraw route over a region: a thread takes one input at a time.
#include "cpu/cpu_device.h"
#include "cpu/shared_list.h"

namespace slime::cpu {
namespace {

class CpuRedrawFinder final : public RedrawFinder {
public:
    CpuRedrawFinder(ThreadPool& pool, Pattern pattern, SlimeRule rule)
        : pool_(pool), pattern_(std::move(pattern)), rule_(rule) {}

    std::vector<Match> run(const RedrawBatch& batch) override {
        const BlockSize block = pattern_.solidBlock();
        const PatternView pattern = PatternView::of(pattern_, rule_);
        SharedList<Match> matches(pool_.size(), ~u64{0});
        pool_.forEach(batch.inputs.size(), 1, [&](u64 index, u64 /*end*/, u32 thread) {
            const u64 input = batch.inputs[index];
            const auto keep = [&](Match match) { matches.part(thread).push(match); };
            const std::vector<Line> rows = linesAlong(Axis::alongX(batch, block), input);
            if (rows.empty()) return;
            for (const Line column : linesAlong(Axis::alongZ(batch, block), input))
                for (const Line row : rows) checkCrossing(pattern, input, row, column, keep);
        });
        return matches.gather();
    }

private:
    std::vector<Line> linesAlong(const Axis& axis, u64 input) const {
        std::vector<Line> lines;
        for (u64 chunk = 0; chunk < axis.chunks(); ++chunk)
            axis.forEachLine(rule_, input, chunk, [&](Line line) { lines.push_back(line); });
        return lines;
    }

    ThreadPool& pool_;
    Pattern pattern_;
    SlimeRule rule_;
};

}  // namespace

std::unique_ptr<RedrawFinder> CpuDevice::redrawFinder(const Pattern& pattern, SlimeRule rule) {
    return std::make_unique<CpuRedrawFinder>(pool_, pattern, rule);
}

}  // namespace slime::cpu
