// The site finder on the CPU: the threads share out sites, patches or sweeps.
#include "cpu/cpu_device.h"
#include "cpu/farm/site_searches.h"
#include "cpu/scan/gaining_list.h"

namespace slime::cpu {
namespace {

class CpuSiteFinder final : public SiteFinder {
public:
    CpuSiteFinder(ThreadPool& pool, BedrockMemo& bedrock, const ScoreTables& tables, SlimeRule rule)
        : pool_(pool), bedrock_(bedrock), tables_(tables), rule_(rule) {}

    FarmResult run(const FarmBatch& batch) override {
        Farm farm = batch.viewWith(tables_, rule_);
        const Scan& scan = farm.scan;
        SharedList<ScoredSpot> sites(pool_.size(), batch.budget);
        const auto share = [&](u64 items, u64 mostAtOnce, auto work) {
            pool_.forEach(items, pool_.grainFor(items, mostAtOnce),
                          [&](u64 begin, u64 end, u32 thread) {
                              SiteStore store{sites.part(thread)};
                              work(begin, end, store);
                          });
        };
        const auto offerEach = [&](u64 count, auto spotAt) {
            share(count, 1 << 12, [&](u64 begin, u64 end, SiteStore& store) {
                for (u64 i = begin; i < end && !store.overBudget(); ++i)
                    farm.offerPlainly(spotAt(i), store);
            });
        };
        if (batch.kernel->method == Method::plain) {
            offerEach(scan.spotCount(), [&](u64 i) { return scan.spotAt(i); });
        } else if (batch.kernel->method == Method::slimeBits) {
            bedrock_.lendTo(farm.scan, scan.spotCount());
            const PatchGrid grid = PatchGrid::of(scan.area, tables_.frame, false);
            share(grid.perWorld() * scan.worlds, 256, [&](u64 begin, u64 end, SiteStore& store) {
                searchPatches(farm, grid, u32(begin), u32(end), store);
            });
        } else {
            const SweepGrid grid = SweepGrid::of(scan.area);
            share(grid.perWorld() * scan.worlds, 1, [&](u64 index, u64 /*end*/, SiteStore& store) {
                searchSweep(farm, grid.at(scan.area, u32(index)), store);
            });
            const std::vector<Spot> gaining = listGainingChunks(pool_, scan, batch.gainingBand());
            offerEach(gaining.size() * Farm::kSitesNearChunk,
                      [&](u64 i) { return Farm::siteNear(gaining.data(), i); });
        }
        const bool overBudget = sites.overBudget();
        return {sites.gather(), overBudget};
    }

private:
    ThreadPool& pool_;
    BedrockMemo& bedrock_;
    const ScoreTables& tables_;
    SlimeRule rule_;
};

}  // namespace

std::unique_ptr<SiteFinder> CpuDevice::siteFinder(const ScoreTables& tables, SlimeRule rule) {
    return std::make_unique<CpuSiteFinder>(pool_, bedrock_, tables, rule);
}

}  // namespace slime::cpu
