#include "gpu_device.h"

#include <algorithm>
#include <stdexcept>

#include "census/region_redraw.cuh"
#include "census/row_join.cuh"
#include "search/solve/plain_steps.h"
#include "solve/graph_cache.cuh"
#include "solve/pipeline.cuh"

namespace slime::gpu {
namespace {

// 64 MiB.
constexpr u64 kRowSetsHeld = 2048;
constexpr u64 kFirstScratchBytes = u64{16} << 20;

__global__ void reportWarpWidth(u64* width) { *width = kWarpWidth; }

// Kernels built for the wrong width would lose seeds without a sign.
void checkWarpWidth(Workspace& space) {
    space.stream.launch(reportWarpWidth, 1, 1, space.counts.reserve(1));
    if (space.counts.download(space.stream, 1).front() != space.device.warpWidth) {
        throw std::runtime_error("this build's kernels have another warp width than the GPU");
    }
}

// The device must be current before its stream and buffers are made.
class GpuBackend final : public Backend {
public:
    GpuBackend(u32 device, vendor::DeviceFacts facts, u64 firstCapacity) : device_(device) {
        space_.device = std::move(facts);
        checkWarpWidth(space_);
        space_.roots.reserve(firstCapacity);
        space_.jobs.reserve(firstCapacity);
        space_.hits.reserve(firstCapacity);
        space_.rowSets.reserve(kRowSetsHeld * kRowSetWords);
        space_.scratch.reserve(kFirstScratchBytes);
        space_.sieve.upload(space_.stream, {&rootSieve(), 1});
        space_.gainingInputs.upload(space_.stream, plain::gainingInputs());
    }

    DeviceInfo info() const override {
        return {std::string(vendor::kBackendName), space_.device.name,
                4 * space_.device.multiprocessors, hardware(), device_};
    }

    void prepare(const Pattern& pattern, u32 arc) override {
        vendor::useDevice(device_);
        graphs_.clear();
        pattern_ = std::make_unique<Pattern>(pattern);
        if (space_.filterTables.capacity() == 0 || arc != arc_) {
            const FilterTables tables(arc);
            space_.filterTables.upload(space_.stream, {&tables, 1});
            space_.stream.wait();
        }
        arc_ = arc;
        patternOnDevice_ = pattern.view();
        patternOnDevice_.cells = space_.cells.upload(space_.stream, pattern_->cells());
        rowsOnDevice_ = {};
    }

    BatchResult run(const Batch& batch, const Pipeline& asked) override {
        vendor::useDevice(device_);
        if (!batch.columns.empty() && !batch.joinsRows && rowsOnDevice_.count == 0)
            uploadFilterRows();
        const BatchRun run{
            {space_},
            *pattern_,
            batch,
            batch.joinsRows ? kRowJoin : dispatch(asked, batch.shape(*pattern_, hardware())),
            patternOnDevice_,
            rowsOnDevice_,
            {batch.goal, batch.keys, arc_}};
        if (batch.joinsRows) return rowJoin_.search(run);

        const GraphCache::Key key{run.pipeline, batch.positions.size(), batch.goal, batch.keys,
                                  batch.budget};
        const bool wantsGraph = batch.comesAgain && canCapture(run);
        const vendor::Graph* graph = nullptr;
        upload(run);
        do {
            graph = wantsGraph ? graphs_.find(key) : nullptr;
            if (graph != nullptr) {
                graph->replay(space_.stream);
            } else {
                enqueue(run);
            }
            space_.stream.wait();
            if (isOverBudget(batch.budget)) return {.overBudget = true};
        } while (growFullBuffers());

        BatchResult result = collect(run);
        result.replayed = graph != nullptr;
        if (wantsGraph && graph == nullptr)
            graphs_.capture(key, space_.stream, [&] { enqueue(run); });
        return result;
    }

    std::vector<Match> searchRedraws(const RedrawBatch& batch) override {
        vendor::useDevice(device_);
        return regionRedraw_.search({space_}, patternOnDevice_, pattern_->solidBlock(), batch);
    }

    std::vector<Job> lastJobs() const override {
        vendor::useDevice(device_);
        return space_.jobs.download(space_.stream, tallies().jobs);
    }

private:
    Hardware hardware() const { return {true, space_.device.sharedBytesPerBlock / 1024}; }
    const Tallies& tallies() const { return space_.report->tallies; }

    void uploadFilterRows() {
        const std::vector<FilterRow> rows = chooseFilterRows(*pattern_);
        rowsOnDevice_ = viewOf(rows, *pattern_);
        rowsOnDevice_.rows = space_.filterRows.upload(space_.stream, rows);
        space_.stream.wait();
    }

    // A key range of one position still lists all of its relaxed roots, so those always fit.
    bool isOverBudget(u64 budget) const {
        return std::max(tallies().jobs, tallies().hits) > budget ||
               tallies().roots > std::max<u64>(budget, kRootCount);
    }

    bool growFullBuffers() {
        const std::array fitted = {space_.roots.hadRoomFor(tallies().roots),
                                   space_.jobs.hadRoomFor(tallies().jobs),
                                   space_.hits.hadRoomFor(tallies().hits)};
        return std::ranges::count(fitted, false) != 0;
    }

    u32 device_;

    Workspace space_;
    GraphCache graphs_;
    RowJoin rowJoin_;
    RegionRedraw regionRedraw_;
    std::unique_ptr<Pattern> pattern_;
    PatternView patternOnDevice_{};
    FilterRows rowsOnDevice_{};
    u32 arc_ = kSlimeArc;
};

}  // namespace

std::string_view backendName() { return vendor::kBackendName; }

u32 deviceCount() { return vendor::deviceCount(); }

std::unique_ptr<Backend> makeBackend(u32 device, u64 firstCapacity) {
    const u32 count = deviceCount();
    if (device >= count) {
        throw std::runtime_error("there is no GPU " + std::to_string(device) + "; the last is " +
                                 std::to_string(count - 1));
    }
    return std::make_unique<GpuBackend>(device, vendor::describeDevice(device), firstCapacity);
}

}  // namespace slime::gpu
