// The site finder on a GPU, with the plain kernel and the one for the gaining chunks.
#include "farm/farm_stages.cuh"

namespace slime::gpu {
namespace {

KERNEL void __launch_bounds__(kBlockThreads) scoreEverySite(Farm given, SiteStore givenStore) {
    const Farm& farm = keepInShared(given);
    const SiteStore& store = keepInShared(givenStore);
    for (u64 i = firstThreadItem(); i < farm.scan.spotCount(); i += threadStride())
        farm.offerPlainly(farm.scan.spotAt(i), store);
}

KERNEL void __launch_bounds__(kBlockThreads)
    scoreGainingSites(Farm given, const Spot* chunks, u64 count, SiteStore givenStore) {
    const Farm& farm = keepInShared(given);
    const SiteStore& store = keepInShared(givenStore);
    for (u64 i = firstThreadItem(); i < count * Farm::kSitesNearChunk; i += threadStride())
        farm.offerPlainly(Farm::siteNear(chunks, i), store);
}

class GpuSiteFinder final : public SiteFinder {
public:
    GpuSiteFinder(Gpu& gpu, const ScoreTables& tables, SlimeRule rule)
        : gpu_(gpu), tables_(tables), rule_(rule), gaining_(gpu, rule) {
        tablesOnDevice_.upload(gpu.stream, {&tables, 1});
        sites_.reserve(gpu.firstCapacity);
    }

    FarmResult run(const FarmBatch& batch) override {
        const vendor::Stream& stream = gpu_.use().stream;
        Farm farm = batch.viewWith(tables_, rule_);
        farm.tables = tablesOnDevice_.data();
        farm.scan.seeds = seeds_.upload(stream, batch.seeds);
        if (!batch.list.empty()) farm.scan.list = list_.upload(stream, batch.list);
        const Method method = batch.kernel->method;
        if (method == Method::squareCounts) gaining_.fill(gpu_, farm.scan, batch.gainingBand());
        const auto enqueue = [&](DeviceList<ScoredSpot> sites) {
            const SiteStore store{sites};
            if (method == Method::plain) return gpu_.launch<scoreEverySite>(farm, store);
            farm.scan.bedrockTable = bedrockTableFor(gpu_, rule_);
            if (method == Method::slimeBits)
                return searchPatches(gpu_, farm, PatchGrid::of(batch.area, tables_.frame, false),
                                     store);
            (batch.kernel == kernelNamed("copy-farm") ? searchCopies : searchStretches)(
                gpu_, farm, SquareBound(SquareBound::leastFor(tables_, batch.cutoff.score)), store);
            gpu_.launch<scoreGainingSites>(farm, gaining_.chunks.data(), gaining_.count, store);
        };
        const u64 found = fillList(stream, sites_, count_, enqueue, batch.budget);
        return {sites_.download(stream, std::min(found, batch.budget)), found > batch.budget};
    }

private:
    Gpu& gpu_;
    const ScoreTables& tables_;
    SlimeRule rule_;
    Buffer<ScoreTables> tablesOnDevice_;
    Buffer<u64> seeds_;
    Buffer<Position> list_;
    Buffer<ScoredSpot> sites_;
    Buffer<u64> count_;
    GainingList gaining_;
};

}  // namespace

std::unique_ptr<SiteFinder> Gpu::siteFinder(const ScoreTables& tables, SlimeRule rule) {
    return std::make_unique<GpuSiteFinder>(use(), tables, rule);
}

}  // namespace slime::gpu
