// The world scanner on a GPU, with the plain kernel and those for the gaining chunks.
#include "scan/scan_stages.cuh"

namespace slime::gpu {
namespace {

KERNEL void __launch_bounds__(kBlockThreads) tryEverySpot(Scan given, MatchStore store) {
    const Scan& scan = keepInShared(given);
    auto recorder = store.recorder(scan);
    for (u64 i = firstThreadItem(); i < scan.spotCount(); i += threadStride()) {
        const Spot spot = scan.spotAt(i);
        if (scan.matchesAt(spot)) recorder.add(spot);
    }
    recorder.finish();
}

KERNEL void __launch_bounds__(kBlockThreads)
    checkGainingChunks(Scan given, const Spot* chunks, u64 count, MatchStore store) {
    const Scan& scan = keepInShared(given);
    const u32 cells = scan.pattern.slimeCount;
    auto recorder = store.recorder(scan);
    for (u64 i = firstThreadItem(); i < count * cells; i += threadStride())
        checkGainingChunk(scan, chunks[i / cells], u32(i % cells), recorder);
    recorder.finish();
}

// Shared by one GPU's scanners.
struct ScanBuffers {
    explicit ScanBuffers(const Gpu& gpu) { matches.reserve(gpu.firstCapacity); }

    Buffer<u64> seeds;
    Buffer<Position> list;
    Buffer<Spot> matches;
    Buffer<u64> count;
    Buffer<u64> bins;
};

class GpuScanner final : public WorldScanner {
public:
    GpuScanner(Gpu& gpu, const Pattern& pattern, SlimeRule rule)
        : gpu_(gpu),
          buffers_(gpu.shared<ScanBuffers>()),
          size_(pattern.size()),
          pattern_(gpu, pattern, rule),
          gaining_(gpu, rule) {}

    ScanResult run(const ScanBatch& batch) override {
        const vendor::Stream& stream = gpu_.use().stream;
        Scan scan = batch.viewWith(pattern_.view);
        scan.seeds = buffers_.seeds.upload(stream, batch.seeds);
        if (scan.list != nullptr) scan.list = buffers_.list.upload(stream, batch.list);
        const bool byParity = batch.kernel->method == Method::parityBits;
        const PatchGrid grid = PatchGrid::of(scan.area, size_, byParity);
        if (byParity && gainingKey_.changesTo(batch))
            gaining_.fill(
                gpu_, scan,
                GainingBand::under(scan.area.outline, 0, u32(scan.area.outline.height()), size_));
        const u64 found =
            fillList(stream, buffers_.matches, buffers_.count, [&](DeviceList<Spot> matches) {
                const MatchStore store{
                    matches,
                    batch.counts ? buffers_.bins.reserveZeroed(stream, batch.bins()) : nullptr};
                if (batch.kernel->method == Method::plain)
                    return gpu_.launch<tryEverySpot>(scan, store);
                scan.bedrockTable = bedrockTableFor(gpu_, scan.pattern.rule);
                if (!byParity) return scanSlimeBits(gpu_, scan, grid, store);
                scanParityBits(gpu_, scan, grid, store);
                gpu_.launch<checkGainingChunks>(scan, gaining_.chunks.data(), gaining_.count,
                                                store);
            });
        return {buffers_.matches.download(stream, found),
                buffers_.bins.download(stream, batch.bins())};
    }

private:
    Gpu& gpu_;
    ScanBuffers& buffers_;
    BlockSize size_;
    PatternOnDevice pattern_;
    GainingChunksKey gainingKey_;
    GainingList gaining_;
};

}  // namespace

std::unique_ptr<WorldScanner> Gpu::scanner(const Pattern& pattern, SlimeRule rule) {
    return std::make_unique<GpuScanner>(use(), pattern, rule);
}

}  // namespace slime::gpu
