// Lists the chunks of known worlds that gain by the redraw.
#include "scan/scan_stages.cuh"

namespace slime::gpu {
namespace {

KERNEL void listGainingChunks(Scan scan, GainingBand band, const GainingTable* table,
                              DeviceList<Spot> chunks) {
    for (u64 i = firstThreadItem(); i < u64{scan.worlds} * band.rows; i += threadStride())
        band.forEachInItem(*table, scan, i, [&](Spot chunk) { chunks.push(chunk); });
}

}  // namespace

GainingList::GainingList(const Gpu& gpu, SlimeRule rule) {
    table_.upload(gpu.stream, {&gainingTable(rule), 1});
    chunks.reserve(std::min<u64>(gpu.firstCapacity, 1 << 16));
    counter_.reserve(1);
}

void GainingList::fill(Gpu& gpu, const Scan& scan, GainingBand band) {
    count = fillList(gpu.stream, chunks, counter_, [&](DeviceList<Spot> list) {
        gpu.launch<listGainingChunks>(scan, band, table_.data(), list);
    });
}

}  // namespace slime::gpu
