// Finds the jobs of a region's columns from their row sets, and checks odd roots as it meets them.
// A block takes one tile. search/solve/row_sets.h has the arithmetic.
#include "runtime/chained_queue.cuh"
#include "solve/gain_queue.cuh"
#include "solve/stages.cuh"

namespace slime::gpu {
namespace {

static_assert(kernelNamed("row-set-roots")->warpsPerItem == kTilesPerColumn * kBlockThreads / 32);

__device__ u64 lowBits(u32 count) { return count >= 64 ? ~u64{0} : (u64{1} << count) - 1; }

// A position of the column, with a value of the tile at first and then with a root.
class Passed {
public:
    Passed() = default;
    __device__ Passed(u32 row, u32 value) : both_(row * kRootCount + value) {}

    __device__ u32 row() const { return both_ / kRootCount; }
    __device__ u32 value() const { return both_ % kRootCount; }

private:
    u32 both_;
};

// What only the rare values that pass need.
struct Findings {
    PatternView pattern;
    SearchTarget target;
    DeviceList<Job> jobs;
    DeviceList<Hit> hits;
    u64* checks;
};

struct TileMemory {
    u64 windows[kWindowWords];
    QueueSlots<Gain> gains[kBlockWarps];
    QueueSlots<Passed> jobs[kBlockWarps];
    QueueSlots<Passed> passed[kBlockWarps];
    QueueSlots<Passed> stretches[kBlockWarps];
    QueueSlots<u16> values[kBlockWarps];
};

__device__ void fillWindows(const FilterRows& filter, Column column, u32 tile, u64* windows) {
    for (u32 row = 0; row < filter.windowCount; ++row) {
        const RowWindow window = filter.rows[row].window;
        const u32 pairs = window.runs * ((filter.wordsPerRun(row, column.height) + 1) / 2);
        // Each row starts at other threads, since most have work for just over half of them.
        for (u32 i = (threadIdx.x + row * 96) % kBlockThreads; i < pairs; i += kBlockThreads) {
            const u32 pair = window.overRuns(i);
            filter.fillWindow<WordPair>(row, column.north, tile, i - pair * window.runs, 2 * pair,
                                        windows);
        }
    }
    __syncthreads();
}

// Reads a run 64 bits at a time, and loads each word once.
class RunReader {
public:
    RunReader() = default;
    __device__ RunReader(const u64* windows, u32 bit)
        : words_(reinterpret_cast<const u32*>(windows) + bit / 32),
          shift_(bit % 32),
          last_(*words_) {}

    __device__ u64 next() {
        const u32 middle = words_[1];
        const u32 low = vendor::funnelShift(last_, middle, shift_);
        last_ = words_[2];
        words_ += 2;
        return u64{vendor::funnelShift(middle, last_, shift_)} << 32 | low;
    }

private:
    const u32* words_;
    u32 shift_;
    u32 last_;
};

// The positions that the windows allow with one value of the tile, in *stretches* of 64.
class ValueScan {
public:
    __device__ ValueScan(const FilterRows& filter, const u64* windows, u32 index, u32 firstRow) {
        for (u32 k = 0; k < kEagerRows; ++k)
            runs_[k] = RunReader(windows, filter.eager[k].bitFor(index) + firstRow);
    }

    __device__ u64 next() {
        u64 alive = ~u64{0};
        for (RunReader& run : runs_) alive &= run.next();
        return alive;
    }

    // A bit for each stretch that has any. A warp's values lie close together, so its lanes read
    // few different words.
    __device__ u32 findStretches(u32 height) {
        static_assert(kTallestColumn <= 32 * 64);
        u32 found = 0;
#pragma unroll 4
        for (u32 stretch = 0; stretch < (height + 63) / 64; ++stretch)
            if (next() != 0) found |= 1U << stretch;
        return found;
    }

private:
    RunReader runs_[kEagerRows];
};

// Lanes stand in turn for words of the base row's set, for its values, for the stretches in which
// a value passes, and for the positions.
KERNEL void __launch_bounds__(kBlockThreads, blocksThatFit(4, "row-set-roots"))
    scanRowSets(FilterRows givenFilter, const Column* columns, Findings given) {
    const FilterRows& filter = spareRegisters(givenFilter);
    const Findings& findings = keepInShared(given);
    __shared__ TileMemory memory;
    static_assert(sizeof(memory) + sizeof(findings) + sizeof(filter) <=
                  sharedBytesOf("row-set-roots"));
    const Column column = columns[blockIdx.x / kTilesPerColumn];
    const u32 tile = blockIdx.x % kTilesPerColumn;
    fillWindows(filter, column, tile, memory.windows);

    const u32 warp = uniformWarpInBlock();
    const auto jobAt = [&](u32 row, u32 root) {
        return Job{column.at(row), column.first + row, root};
    };
    u32 checks = 0;
    auto gains = makeGainQueue(memory.gains[warp], findings.pattern, findings.target, findings.hits,
                               [&](Gain gain) { return jobAt(gain.owner, gain.root); });
    WarpQueue jobs(memory.jobs[warp], [&](Passed job, bool valid) {
        const u64 slot = warpFetchAdd(findings.jobs.count, valid ? 1 : 0);
        if (valid) findings.jobs.store(slot, jobAt(job.row(), job.value()));
    });
    ChainedQueue passed(memory.passed[warp], [&](Passed item, bool valid, bool /*isLast*/) {
        const Placement placed{findings.pattern, column.at(item.row())};
        const u32 root = filter.rootWith(baseValueAt(tile, item.value()), placed);
        const u32 cell = valid ? firstOddCell(placed, root, filter.sievedCells) : kImpossibleRoot;
        jobs.add(cell == kNoOddCell, {item.row(), root});
        const bool isChecked = cell < kNoOddCell && findings.target.checksRedraws;
        addGains(gains, isChecked, placed, item.row(), root, cell);
        checks += u32{isChecked};
    });
    ChainedQueue stretches(memory.stretches[warp], [&](Passed first, bool valid, bool isLast) {
        u64 alive = ValueScan(filter, memory.windows, first.value(), first.row()).next();
        alive &= valid ? lowBits(column.height - first.row()) : 0;
        filter.intersectRest(alive, column.at(first.row()), baseValueAt(tile, first.value()));
        passed.addEach(alive, isLast,
                       [&](u32 bit) { return Passed{first.row() + bit, first.value()}; });
    });
    ChainedQueue values(memory.values[warp], [&](u16 index, bool valid, bool isLast) {
        const u32 found = ValueScan(filter, memory.windows, index, 0).findStretches(column.height);
        stretches.addEach(valid ? found : 0, isLast,
                          [&](u32 stretch) { return Passed{64 * stretch, index}; });
    });
    const auto* baseWords = reinterpret_cast<const u32*>(memory.windows);
    constexpr u32 kWordsPerWarp = kTileValues / 32 / kBlockWarps;
    NO_UNROLL
    for (u32 done = 0; done < kWordsPerWarp; done += kWarpWidth) {
        const u32 word = warp * kWordsPerWarp + done + laneId();
        values.addEach(baseWords[word], done + kWarpWidth == kWordsPerWarp,
                       [&](u32 bit) { return u16(word * 32 + bit); });
    }
    jobs.drain();
    gains.drain();
    warpAdd(findings.checks, checks);
}

}  // namespace

void scanColumns(const BatchRun& run) {
    const Findings findings{run.pattern, run.target, run.jobs(), run.hits(),
                            &run.tallies()->redrawChecks};
    run.gpu.stream.launch<scanRowSets>(u32(run.batch.columns.size()) * kTilesPerColumn,
                                       kBlockThreads, run.filterRows, run.space.columns.data(),
                                       findings);
}

}  // namespace slime::gpu
