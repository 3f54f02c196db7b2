// The search for sites that shares its work between copies. A block takes one sweep at a time, with
// a thread for each row of squares. search/farm/square_bound.h has the arithmetic.
#include "farm/farm_stages.cuh"

namespace slime::gpu {
namespace {

static_assert(kSweepSquares == kBlockThreads);

using CountWords = std::array<u32, kCountWords>;

struct alignas(16) FourWords {
    std::array<u32, 4> words;
};

// Even and odd steps have their own columns and counts, so that one barrier serves a step.
struct SweepMemory {
    ColumnParts columns[2][kSquareSide];
    FourWords counts[2][kCountWords / 4][kSweepSquares + kSquaresInBound];
    // The squares that have passed. They wait until there is one for every thread.
    Spot queue[kBlockThreads];
    u32 queued;
    u32 ticket;
    u32 bits[kSquareFrame][kBlockThreads];
};

using RowTerms = std::array<u64, kSquareSide>;

// Five instructions for each even chunk. This is nearly all of the time.
template <u32 kPairs>
__device__ CountWords countPairs(SlimeRule rule, const ColumnParts* columns, const RowTerms& rows) {
    std::array<u32, 2 * kCountWords> counts{};
#pragma unroll
    for (u32 i = 0; i < kSquareSide; ++i) {
        const ColumnParts column = columns[i];
        std::array<ChunkCopies, kSquareSide> chunks;
        for (u32 row = 0; row < kSquareSide; ++row)
            chunks[row] = ChunkCopies::of(rule, column, rows[row]);
#pragma unroll
        for (u32 pair = 0; pair < kPairs; ++pair) {
            for (const ChunkCopies& chunk : chunks) {
                const u32 angle = chunk.angleOf(
                    rule, vendor::addHalf(column.words[pair], chunk.selector, chunk.high));
                vendor::addIfAtMost(counts[pair], chunk.selector, angle, kSlimeArc);
            }
        }
    }
    CountWords words;
    for (u32 i = 0; i < kCountWords; ++i) words[i] = counts[2 * i] + (counts[2 * i + 1] << 16);
    return words;
}

// The world is 28.6 tiles wide.
__device__ CountWords countSquare(SlimeRule rule, const ColumnParts* columns, const RowTerms& rows,
                                  u32 pairs) {
    if (pairs > 14) return countPairs<kCopyPairs>(rule, columns, rows);
    if (pairs > 8) return countPairs<14>(rule, columns, rows);
    if (pairs > 4) return countPairs<8>(rule, columns, rows);
    return pairs > 1 ? countPairs<4>(rule, columns, rows) : countPairs<1>(rule, columns, rows);
}

__device__ void recountSquare(const Farm& farm, Spot square, SweepMemory& memory,
                              const SiteStore& store) {
    const Position corner = farm.scan.cornerAt(square);
    const u64 seed = farm.scan.seeds[square.world];
    const SlimeRule rule = farm.scan.pattern.rule;
    std::array<SlimeBits::Term, kSquareFrame> z;
    for (u32 row = 0; row < kSquareFrame; ++row)
        z[row] = SlimeBits::termOf(seed + termZ(addWrapping(corner.z, i32(row))));
    u32 greatest = 0;
    NO_UNROLL
    for (u32 column = 0; column < kSquareFrame; ++column) {
        const SlimeBits::Term x = SlimeBits::termOf(termX(addWrapping(corner.x, i32(column))));
        memory.bits[column][threadIdx.x] =
            SlimeBits::firstDrawWord<kSquareFrame>(rule, x, z.data(), greatest);
    }
    for (u32 column = 0; column < kSquareFrame && SlimeBits::hasRedraw(greatest); ++column)
        memory.bits[column][threadIdx.x] =
            farm.plainBits(square, {column, 0, (1U << kSquareFrame) - 1});

    if (farm.tables->square.countIn(
            [&](const MaskWord& word) { return memory.bits[word.column][threadIdx.x]; }, 0) <
        farm.leastInSquare)
        return;
    const auto under = [&](const MaskWord& word, u32 dx, u32 dz) {
        return memory.bits[word.column + dx][threadIdx.x] >> dz;
    };
    for (u32 sites = farm.sitesWithEnough(under); sites != 0; sites &= sites - 1) {
        const u32 dx = lowestBit(sites) / kSquareSide;
        const u32 dz = lowestBit(sites) % kSquareSide;
        farm.offer(
            {square.world, square.column + dx, square.row + dz},
            [&](const MaskWord& word) { return under(word, dx, dz); }, store);
    }
}

// One thread's part in a sweep. Every thread makes every call.
class Sweeper {
public:
    __device__ Sweeper(const Farm& farm, const Sweep& sweep, SweepMemory& memory)
        : sweep_(sweep),
          memory_(memory),
          corner_(farm.scan.cornerAt(sweep.sites.corner)),
          allFlags_(sweep.allFlags()) {
        for (u32 row = 0; row < kSquareSide; ++row)
            rows_[row] =
                shiftedTerm(farm.scan.seeds[sweep.sites.corner.world] +
                            termZ(addWrapping(corner_.z, i32(threadIdx.x * kSquareSide + row))));
        prepareColumns(0);
        __syncthreads();
    }

    // A barrier must come before bound().
    __device__ void count(SlimeRule rule, u32 step) {
        prepareColumns(step + 1);
        if (threadIdx.x >= sweep_.squareRows()) return;
        const CountWords counts =
            countSquare(rule, memory_.columns[step % 2], rows_, sweep_.pairs());
        for (u32 i = 0; i < kCountWords; i += 4)
            memory_.counts[step % 2][i / 4][threadIdx.x] = {
                {counts[i], counts[i + 1], counts[i + 2], counts[i + 3]}};
    }

    __device__ void bound(SquareBound bound, u32 step) {
        u32 flags = 0;
        u32 fives = 0;
#pragma unroll
        for (u32 first = 0; first < kCountWords; first += 4) {
            if (2 * first >= sweep_.pairs()) break;
            std::array<FourWords, kSquaresInBound> below;
            for (u32 i = 0; i < kSquaresInBound; ++i)
                below[i] = memory_.counts[step % 2][first / 4][threadIdx.x + i];
            for (u32 i = 0; i < 4; ++i) {
                const ColumnSums column =
                    ColumnSums::of(below[0].words[i], below[1].words[i], below[2].words[i],
                                   below[3].words[i], below[4].words[i]);
                auto& [one, two, three, four] = sums_[first + i];
                flags |= bound.advance(column, first + i, one, two, three, four);
                fives |= column.five;
            }
        }
        flags = bound.guarded(flags, fives, alarm_);
        flags_ = sweep_.hasSites(step, threadIdx.x) ? flags & allFlags_ : 0;
    }

    // The squares of the last bound(), as far as they fit.
    __device__ void enqueue(u32 step) {
        for (; flags_ != 0; flags_ &= flags_ - 1) {
            const u32 slot = vendor::fetchAdd(&memory_.queued, 1);
            if (slot >= kBlockThreads) break;
            memory_.queue[slot] = sweep_.squareAt(step, threadIdx.x, lowestBit(flags_));
        }
        // Or the lanes stay apart, and each part counts the next step by itself.
        vendor::syncWarp();
    }

    __device__ bool hasSquaresLeft() const { return flags_ != 0; }

private:
    __device__ void prepareColumns(u32 step) const {
        const u32 column = threadIdx.x / ColumnParts::kWords;
        const u32 word = threadIdx.x % ColumnParts::kWords;
        if (column < kSquareSide)
            memory_.columns[step % 2][column].words[word] =
                ColumnParts::wordOf(addWrapping(corner_.x, i32(step * kSquareSide + column)), word);
    }

    Sweep sweep_;
    SweepMemory& memory_;
    Position corner_;
    u32 allFlags_;
    RowTerms rows_;
    std::array<std::array<u32, 4>, kCountWords> sums_{};
    u32 alarm_ = 0;
    u32 flags_ = 0;
};

// After a barrier.
__device__ void emptyQueue(const Farm& farm, SweepMemory& memory, const SiteStore& store) {
    if (threadIdx.x < memory.queued && !store.overBudget())
        recountSquare(farm, memory.queue[threadIdx.x], memory, store);
    __syncthreads();
    if (threadIdx.x == 0) memory.queued = 0;
    __syncthreads();
}

// Of two blocks on one multiprocessor the older runs faster, so fixed shares would end far apart.
__device__ u32 takeSweep(u32* tickets, SweepMemory& memory, const SiteStore& store) {
    __syncthreads();
    if (threadIdx.x == 0) memory.ticket = store.overBudget() ? ~0U : vendor::fetchAdd(tickets, 1);
    __syncthreads();
    return memory.ticket;
}

KERNEL void __launch_bounds__(kBlockThreads, blocksThatFit(2, "copy-farm"))
    sweepCopies(Farm given, SweepGrid givenGrid, u32 sweeps, u32* tickets, SquareBound bound,
                SiteStore givenStore) {
    __shared__ SweepMemory memory;
    if (threadIdx.x == 0) memory.queued = 0;
    const Farm& farm = keepInShared(given);
    const SweepGrid& grid = keepInShared(givenGrid);
    const SiteStore& store = keepInShared(givenStore);
    static_assert(sizeof(memory) + sizeof(farm) + sizeof(grid) + sizeof(store) <=
                  sharedBytesOf("copy-farm"));
    while (takeSweep(tickets, memory, store) < sweeps) {
        const Sweep sweep = grid.at(farm.scan.area, memory.ticket);
        if (sweep.copies == 0) continue;
        Sweeper sweeper(farm, sweep, memory);
        // One more turn takes what the last step has left.
        for (u32 step = 0; step <= sweep.steps(); ++step) {
            if (step < sweep.steps()) sweeper.count(given.scan.pattern.rule, step);
            while (vendor::anyInBlock(sweeper.hasSquaresLeft())) {
                emptyQueue(farm, memory, store);
                sweeper.enqueue(step - 1);
            }
            if (step == sweep.steps()) break;
            sweeper.bound(bound, step);
            sweeper.enqueue(step);
        }
    }
    emptyQueue(farm, memory, store);
}

struct SweepTickets {
    explicit SweepTickets(const Gpu& /*gpu*/) {}

    Buffer<u32> count;
};

}  // namespace

void searchSweeps(Gpu& gpu, const Farm& farm, SquareBound bound, const SiteStore& store) {
    const SweepGrid grid = SweepGrid::of(farm.scan.area);
    gpu.launch<sweepCopies>(farm, grid, u32(grid.perWorld() * farm.scan.worlds),
                            gpu.shared<SweepTickets>().count.reserveZeroed(gpu.stream, 1), bound,
                            store);
}

}  // namespace slime::gpu
