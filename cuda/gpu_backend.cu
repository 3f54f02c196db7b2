#include "gpu_backend.h"

#include <algorithm>
#include <stdexcept>

#include "search/plain_steps.h"
#include "stages.cuh"

namespace slime::gpu {
namespace {

// 64 MiB.
constexpr u64 kRowSetsHeld = 2048;

class GpuBackend final : public Backend {
public:
    GpuBackend(u32 device, u64 firstCapacity)
        : device_(device), facts_(vendor::describeDevice(device)) {
        space_.multiprocessors = facts_.multiprocessors;
        space_.roots.reserve(firstCapacity);
        space_.jobs.reserve(firstCapacity);
        space_.hits.reserve(firstCapacity);
        space_.rowSets.reserve(kRowSetsHeld * kRowSetWords);
        space_.sieve.upload(space_.stream, {&rootSieve(), 1});
        space_.gainingInputs.upload(space_.stream, plain::gainingInputs());
    }

    DeviceInfo info() const override {
        return {std::string(vendor::kBackendName), facts_.name, 4 * facts_.multiprocessors};
    }

    void prepare(const Pattern& pattern, u32 arc) override {
        vendor::useDevice(device_);
        pattern_ = std::make_unique<Pattern>(pattern);
        arc_ = arc;
        const FilterTables tables(arc);
        space_.cells.upload(space_.stream, pattern.cells());
        space_.filterTables.upload(space_.stream, {&tables, 1});
        const std::vector<FilterRow> rows = chooseFilterRows(pattern);
        filterRows_ = viewOf(rows, pattern);
        filterRows_.rows = space_.filterRows.upload(space_.stream, rows);
        space_.stream.wait();
    }

    BatchResult run(const Batch& batch, const Recipe& recipe) override {
        vendor::useDevice(device_);
        PatternView onDevice = pattern_->view();
        onDevice.cells = space_.cells.data();
        const Run run{space_, *pattern_, batch, onDevice, {batch.goal, batch.slice, arc_}};
        for (;;) {
            space_.tallies.reserveZeroed(space_.stream, 1);
            if (batch.columns.empty()) {
                enqueueForPositions(run, recipe);
            } else {
                enqueueForColumns(run, recipe);
            }
            tallies_ = space_.tallies.download(space_.stream, 1).front();
            if (std::max({tallies_.roots, tallies_.jobs, tallies_.hits}) > batch.budget) {
                BatchResult nothing;
                nothing.overBudget = true;
                return nothing;
            }
            if (!growFullBuffers()) return collect();
        }
    }

    std::vector<Job> lastJobs() const override {
        vendor::useDevice(device_);
        return space_.jobs.download(space_.stream, tallies_.jobs);
    }

private:
    void enqueueForPositions(const Run& run, const Recipe& recipe) {
        const bool plainRoots = recipe.roots == RootKernel::plain;
        started_.record(space_.stream);
        const Classes classes = recipe.byClass ? groupByClass(run) : oneClassEach(run);
        built_.record(space_.stream);
        (plainRoots ? findRootsPlainly : sieveRoots)(run, classes);
        rooted_.record(space_.stream);
        expandToJobs(run, classes, recipe.dropRootless);
        expanded_.record(space_.stream);
        enqueueSearch(run, recipe);
        if (wantsMatches(run.request.goal)) {
            (plainRoots ? checkRedrawsPlainly : checkOddRoots)(run, classes);
        }
        searched_.record(space_.stream);
    }

    void enqueueForColumns(const Run& run, const Recipe& recipe) {
        started_.record(space_.stream);
        built_.record(space_.stream);
        scanColumns(run, filterRows_);
        rooted_.record(space_.stream);
        expanded_.record(space_.stream);
        enqueueSearch(run, {.search = recipe.search});
        searched_.record(space_.stream);
    }

    static void enqueueSearch(const Run& run, const Recipe& recipe) {
        const Goal goal = run.request.goal;
        if (goal == Goal::roots) return;
        if (recipe.search == SearchKernel::plain) {
            searchPlainly(run);
        } else {
            searchPruned(run);
            if (goal == Goal::counts) discountSpoiledSeeds(run);
        }
        if (wantsMatches(goal) && recipe.roots != RootKernel::plain) checkTrueRoots(run);
    }

    bool growFullBuffers() {
        bool grown = false;
        const auto fit = [&](auto& buffer, u64 count) {
            if (count <= buffer.capacity()) return;
            buffer.reserve(count + count / 4);
            grown = true;
        };
        fit(space_.roots, tallies_.roots);
        fit(space_.jobs, tallies_.jobs);
        fit(space_.hits, tallies_.hits);
        return grown;
    }

    BatchResult collect() const {
        BatchResult result;
        result.classes = tallies_.classes;
        result.activePositions = tallies_.activePositions;
        result.jobs = tallies_.jobs;
        result.redrawChecks = tallies_.redrawChecks;
        result.times = {built_.msSince(started_), rooted_.msSince(built_),
                        expanded_.msSince(rooted_), searched_.msSince(expanded_)};
        result.hits = space_.hits.download(space_.stream, tallies_.hits);
        sortHits(result.hits);
        return result;
    }

    u32 device_;
    vendor::DeviceFacts facts_;
    Workspace space_;
    vendor::Event started_, built_, rooted_, expanded_, searched_;
    std::unique_ptr<Pattern> pattern_;
    FilterRows filterRows_{};
    u32 arc_ = kSlimeArc;
    Tallies tallies_{};
};

}  // namespace

u32 deviceCount() { return vendor::deviceCount(); }

std::unique_ptr<Backend> makeBackend(u32 device, u64 firstCapacity) {
    const u32 count = deviceCount();
    if (device >= count) {
        throw std::runtime_error("there is no GPU " + std::to_string(device) + "; the last is " +
                                 std::to_string(count - 1));
    }
    return std::make_unique<GpuBackend>(device, firstCapacity);
}

}  // namespace slime::gpu
