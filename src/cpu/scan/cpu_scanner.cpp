// The world scanner on the CPU: the threads share out patches, spots or rows.
#include "cpu/cpu_device.h"
#include "cpu/scan/gaining_list.h"
#include "cpu/scan/patch_scans.h"

namespace slime::cpu {
namespace {

class CpuScanner final : public WorldScanner {
public:
    CpuScanner(ThreadPool& pool, BedrockMemo& bedrock, Pattern pattern, SlimeRule rule)
        : pool_(pool), bedrock_(bedrock), pattern_(std::move(pattern)), rule_(rule) {}

    ScanResult run(const ScanBatch& batch) override {
        Scan scan = batch.viewWith(PatternView::of(pattern_, rule_));
        SharedList<Spot> matches(pool_.size(), ~u64{0});
        std::vector<u64> counts(batch.bins());
        const auto share = [&](u64 items, u64 mostAtOnce, auto work) {
            pool_.forEach(items, pool_.grainFor(items, mostAtOnce),
                          [&](u64 begin, u64 end, u32 thread) {
                              MatchStore store{matches.part(thread), counts.data()};
                              CpuRecorder recorder(scan.area, batch.counts, store);
                              work(begin, end, recorder);
                              recorder.finish();
                          });
        };
        const Method method = batch.kernel->method;
        if (method == Method::plain) {
            share(scan.spotCount(), 1 << 16, [&](u64 begin, u64 end, CpuRecorder& recorder) {
                for (u64 i = begin; i < end; ++i)
                    if (scan.matchesAt(scan.spotAt(i))) recorder.add(scan.spotAt(i));
            });
            return {matches.gather(), std::move(counts)};
        }
        bedrock_.lendTo(scan, scan.spotCount());
        const bool byParity = method == Method::parityBits;
        const PatchGrid grid = PatchGrid::of(scan.area, pattern_.size(), byParity);
        share(grid.perWorld() * scan.worlds, 256, [&](u64 begin, u64 end, CpuRecorder& recorder) {
            (byParity ? scanParityBits : scanSlimeBits)(scan, grid, u32(begin), u32(end), recorder);
        });
        if (byParity) {
            if (gainingKey_.changesTo(batch))
                gaining_ = listGainingChunks(
                    pool_, scan,
                    GainingBand::under(scan.area.outline, 0, u32(scan.area.outline.height()),
                                       pattern_.size()));
            share(gaining_.size(), 1 << 12, [&](u64 begin, u64 end, CpuRecorder& recorder) {
                for (u64 i = begin; i < end; ++i)
                    for (u32 cell = 0; cell < scan.pattern.slimeCount; ++cell)
                        checkGainingChunk(scan, gaining_[i], cell, recorder);
            });
        }
        return {matches.gather(), std::move(counts)};
    }

private:
    ThreadPool& pool_;
    BedrockMemo& bedrock_;
    Pattern pattern_;
    SlimeRule rule_;
    GainingChunksKey gainingKey_;
    std::vector<Spot> gaining_;
};

}  // namespace

std::unique_ptr<WorldScanner> CpuDevice::scanner(const Pattern& pattern, SlimeRule rule) {
    return std::make_unique<CpuScanner>(pool_, bedrock_, pattern, rule);
}

}  // namespace slime::cpu
