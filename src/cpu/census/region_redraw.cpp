// The redraw route over a region: a thread takes one input at a time.
#include "cpu/census/redraw_lines.h"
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
            const std::vector<Line> rows = linesAlong(Axis::alongX(batch, block), rule_, input);
            if (rows.empty()) return;
            for (const Line column : linesAlong(Axis::alongZ(batch, block), rule_, input))
                for (const Line row : rows) checkCrossing(pattern, input, row, column, keep);
        });
        return matches.gather();
    }

private:
    ThreadPool& pool_;
    Pattern pattern_;
    SlimeRule rule_;
};

}  // namespace

std::unique_ptr<RedrawFinder> CpuDevice::redrawFinder(const Pattern& pattern, SlimeRule rule) {
    return std::make_unique<CpuRedrawFinder>(pool_, pattern, rule);
}

}  // namespace slime::cpu
