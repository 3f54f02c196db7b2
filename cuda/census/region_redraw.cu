#include "census/region_redraw.cuh"

#include <algorithm>

namespace slime::gpu {
namespace {

// For each input, a list of rows and a list of columns.
struct LineLists {
    Line* lines;
    u64* counts;
    u64 capacity;

    __device__ DeviceList<Line> of(u32 input, bool isX) const {
        const u32 list = 2 * input + (isX ? 0 : 1);
        return {lines + list * capacity, counts + list, capacity, 0};
    }
};

__global__ void listLines(Axis axis, const u64* inputs, u32 inputCount, LineLists lists) {
    for (u32 input = 0; input < inputCount; ++input) {
        if (!axis.isX && lists.of(input, true).size() == 0) continue;
        const DeviceList<Line> lines = lists.of(input, axis.isX);
        const u64 value = inputs[input];
        for (u64 chunk = firstThreadItem(); chunk < axis.chunks(); chunk += threadStride()) {
            axis.forEachLine(value, chunk, [&](Line line) { lines.push(line); });
        }
    }
}

// A warp takes a row, and its lanes the columns.
__global__ void crossLines(PatternView pattern, const u64* inputs, u32 inputCount, LineLists lists,
                           DeviceList<Match> matches) {
    for (u32 input = 0; input < inputCount; ++input) {
        const DeviceList<Line> rows = lists.of(input, true);
        const DeviceList<Line> columns = lists.of(input, false);
        const u64 columnCount = columns.size();
        // Each input starts at other warps, or those with few rows would leave the last ones idle.
        const u64 firstRow = (firstWarpItem() + u64{input} * 1021) % warpStride();
        for (u64 row = firstRow; row < rows.size(); row += warpStride()) {
            for (u64 column = laneId(); column < columnCount; column += kWarpWidth) {
                checkCrossing(pattern, inputs[input], rows.items[row], columns.items[column],
                              [&](Match match) { matches.push(match); });
            }
        }
    }
}

}  // namespace

std::vector<Match> RegionRedraw::search(const Launcher& gpu, PatternView pattern, BlockSize block,
                                        const RedrawBatch& batch) {
    const vendor::Stream& stream = gpu.space.stream;
    const auto inputCount = u32(batch.inputs.size());
    const u32 listCount = 2 * inputCount;
    const u64* inputs = inputs_.upload(stream, batch.inputs);
    for (;;) {
        u64* counts = counts_.reserveZeroed(stream, listCount + 1);
        const LineLists lists{lines_.reserve(listCount * linesPerList_), counts, linesPerList_};
        gpu.launch<listLines>(Axis::alongX(batch, block), inputs, inputCount, lists);
        gpu.launch<listLines>(Axis::alongZ(batch, block), inputs, inputCount, lists);
        gpu.launch<crossLines>(pattern, inputs, inputCount, lists,
                               listIn(matches_, counts + listCount));

        const std::vector<u64> found = counts_.download(stream, listCount + 1);
        const u64 longest = std::ranges::max(std::span(found).first(listCount));
        if (longest <= linesPerList_ && found.back() <= matches_.capacity()) {
            return matches_.download(stream, found.back());
        }
        if (longest > linesPerList_) linesPerList_ = longest + longest / 4;
        matches_.reserve(found.back());
    }
}

}  // namespace slime::gpu
