// The redraw route over a region. search/census/region_redraw.h has the arithmetic.
#include "runtime/gpu.cuh"
#include "runtime/warp_queue.cuh"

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

struct InputAndLane {
    u32 input;
    u32 lane;
};

// A thread takes a chunk, and tries each input in it.
KERNEL void __launch_bounds__(kBlockThreads)
    listLines(SlimeRule rule, Axis axis, const u64* inputs, u32 inputCount, LineLists lists) {
    __shared__ QueueSlots<InputAndLane> slots[kBlockWarps];
    for (u64 first = firstThreadItem() - laneId(); first < axis.chunks(); first += threadStride()) {
        WarpQueue likely(slots[warpInBlock()], [&](InputAndLane item, bool valid) {
            if (!valid) return;
            axis.forEachLine(rule, inputs[item.input], first + item.lane,
                             [&](Line line) { lists.of(item.input, axis.isX).push(line); });
        });
        std::array<u64, 2 * Axis::kReach + 1> terms;
        for (u32 i = 0; i < terms.size(); ++i)
            terms[i] = axis.term(first + laneId() + i - Axis::kReach);
        const bool isChunk = first + laneId() < axis.chunks();
        for (u32 begin = 0; begin < inputCount; begin += kWarpWidth) {
            const u32 mine = begin + laneId();
            const bool isWanted =
                mine < inputCount && (axis.isX || lists.of(mine, true).size() != 0);
            LaneMask found = 0;
            for (LaneMask left = vendor::ballot(isWanted); left != 0; left &= left - 1)
                if (axis.mayHaveLine(rule, inputs[begin + lowestBit(left)], terms.data()))
                    found |= left & (0 - left);
            likely.addEach(isChunk ? found : 0,
                           [&](u32 bit) { return InputAndLane{begin + bit, laneId()}; });
        }
        likely.drain();
    }
}

// A warp takes a row, and its lanes the columns.
KERNEL void crossLines(PatternView pattern, const u64* inputs, u32 inputCount, LineLists lists,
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

class GpuRedrawFinder final : public RedrawFinder {
public:
    GpuRedrawFinder(Gpu& gpu, const Pattern& pattern, SlimeRule rule)
        : gpu_(gpu), block_(pattern.solidBlock()), pattern_(gpu, pattern, rule) {}

    std::vector<Match> run(const RedrawBatch& batch) override {
        gpu_.use();
        const auto inputCount = u32(batch.inputs.size());
        const u32 listCount = 2 * inputCount;
        const u64* inputs = inputs_.upload(gpu_.stream, batch.inputs);
        lines_.reserve(u64{listCount} * 64);
        std::vector<u64> found;
        do {
            u64* counts = counts_.reserveZeroed(gpu_.stream, listCount + 1);
            const LineLists lists{lines_.data(), counts, lines_.capacity() / listCount};
            for (const Axis axis : {Axis::alongX(batch, block_), Axis::alongZ(batch, block_)})
                gpu_.launch<listLines>(pattern_.view.rule, axis, inputs, inputCount, lists);
            gpu_.launch<crossLines>(pattern_.view, inputs, inputCount, lists,
                                    listIn(matches_, counts + listCount));
            found = counts_.download(gpu_.stream, listCount + 1);
        } while (lines_.grewFor(listCount * std::ranges::max(std::span(found).first(listCount))) ||
                 matches_.grewFor(found.back()));
        return matches_.download(gpu_.stream, found.back());
    }

private:
    Gpu& gpu_;
    BlockSize block_;
    PatternOnDevice pattern_;
    Buffer<u64> inputs_;
    Buffer<Line> lines_;
    Buffer<Match> matches_;
    Buffer<u64> counts_;
};

}  // namespace

std::unique_ptr<RedrawFinder> Gpu::redrawFinder(const Pattern& pattern, SlimeRule rule) {
    return std::make_unique<GpuRedrawFinder>(use(), pattern, rule);
}

}  // namespace slime::gpu
