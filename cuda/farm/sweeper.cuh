// The search for sites by the counts of squares. A block takes one sweep at a time, with a thread
// for each row of squares. search/farm/square_bound.h has the arithmetic.
//
// A `Counter` counts one row's next square in every copy or stretch of the sweep, from the
// `Columns` that its threads have prepared.
#pragma once

#include "farm/farm_stages.cuh"

namespace slime::gpu {

static_assert(kSweepSquares == kBlockThreads);

// The squares that have passed. They wait until there is one for every thread.
struct SquareQueue {
    Spot squares[kBlockThreads];
    u32 count;
    u32 bits[kSquareFrame][kBlockThreads];
};

// Even and odd steps have their own columns and counts, so that one barrier serves a step.
template <class Counter>
struct SweepMemory {
    static constexpr u32 kGroupWords = std::min(Counter::kWords, 4U);
    struct alignas(4 * kGroupWords) Group {
        std::array<u32, kGroupWords> words;
    };

    typename Counter::Columns columns[2];
    Group counts[2][Counter::kWords / kGroupWords][kSweepSquares + kSquaresInBound];
    SquareQueue queue;
    u32 ticket;
};

__device__ inline void recountSquare(const Farm& farm, Spot square, SquareQueue& queue,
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
        queue.bits[column][threadIdx.x] =
            SlimeBits::firstDrawWord<kSquareFrame>(rule, x, z.data(), greatest);
    }
    for (u32 column = 0; column < kSquareFrame && SlimeBits::hasRedraw(greatest); ++column)
        queue.bits[column][threadIdx.x] =
            slimeRows(rule, seed, addWrapping(corner.x, i32(column)), corner.z, kSquareFrame);

    if (farm.tables->square.countIn(
            [&](const MaskWord& word) { return queue.bits[word.column][threadIdx.x]; }, 0) <
        farm.leastInSquare)
        return;
    const auto under = [&](const MaskWord& word, u32 dx, u32 dz) {
        return queue.bits[word.column + dx][threadIdx.x] >> dz;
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
template <class Counter>
class Sweeper {
public:
    __device__ Sweeper(const Farm& farm, const Sweep& sweep, SweepMemory<Counter>& memory)
        : sweep_(sweep),
          memory_(memory),
          corner_(farm.scan.cornerAt(sweep.sites.corner)),
          allFlags_(sweep.allFlags()),
          counter_(farm.scan.pattern.rule, farm.scan.seeds[sweep.sites.corner.world],
                   addWrapping(corner_.z, i32(threadIdx.x * kSquareSide))) {
        prepareColumns(farm.scan.pattern.rule, 0);
        __syncthreads();
    }

    // A barrier must come before bound().
    __device__ void count(SlimeRule rule, u32 step) {
        prepareColumns(rule, step + 1);
        if (threadIdx.x < sweep_.squareRows())
            storeCounts(counter_.count(rule, memory_.columns[step % 2], sweep_), step);
    }

    __device__ void bound(SquareBound bound, u32 step) {
        u32 flags = 0;
        u32 fives = 0;
#pragma unroll
        for (u32 first = 0; first < Counter::kWords; first += kGroup) {
            if (2 * first >= sweep_.pairs()) break;
            std::array<Group, kSquaresInBound> below;
            for (u32 i = 0; i < kSquaresInBound; ++i)
                below[i] = memory_.counts[step % 2][first / kGroup][threadIdx.x + i];
            for (u32 i = 0; i < kGroup; ++i) {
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
            const u32 slot = vendor::fetchAdd(&memory_.queue.count, 1);
            if (slot >= kBlockThreads) break;
            memory_.queue.squares[slot] = sweep_.squareAt(step, threadIdx.x, lowestBit(flags_));
        }
        // Or the lanes stay apart, and each part counts the next step by itself.
        vendor::syncWarp();
    }

    __device__ bool hasSquaresLeft() const { return flags_ != 0; }

private:
    using Group = typename SweepMemory<Counter>::Group;
    static constexpr u32 kGroup = SweepMemory<Counter>::kGroupWords;

    __device__ void prepareColumns(SlimeRule rule, u32 step) const {
        counter_.prepare(rule, memory_.columns[step % 2],
                         addWrapping(corner_.x, i32(step * kSquareSide)), sweep_);
    }

    // Two copies count in each of `pairs`.
    __device__ void storeCounts(const std::array<u32, 2 * Counter::kWords>& pairs, u32 step) const {
        for (u32 first = 0; first < Counter::kWords; first += kGroup) {
            Group group;
            for (u32 i = 0; i < kGroup; ++i)
                group.words[i] = pairs[2 * (first + i)] + (pairs[2 * (first + i) + 1] << 16);
            memory_.counts[step % 2][first / kGroup][threadIdx.x] = group;
        }
    }

    Sweep sweep_;
    SweepMemory<Counter>& memory_;
    Position corner_;
    u32 allFlags_;
    Counter counter_;
    std::array<std::array<u32, 4>, Counter::kWords> sums_{};
    u32 alarm_ = 0;
    u32 flags_ = 0;
};

// After a barrier.
__device__ inline void emptyQueue(const Farm& farm, SquareQueue& queue, const SiteStore& store) {
    if (threadIdx.x < queue.count && !store.overBudget())
        recountSquare(farm, queue.squares[threadIdx.x], queue, store);
    __syncthreads();
    if (threadIdx.x == 0) queue.count = 0;
    __syncthreads();
}

// Of two blocks on one multiprocessor the older runs faster, so fixed shares would end far apart.
__device__ inline u32 takeSweep(u32* tickets, u32& ticket, const SiteStore& store) {
    __syncthreads();
    if (threadIdx.x == 0) ticket = store.overBudget() ? ~0U : vendor::fetchAdd(tickets, 1);
    __syncthreads();
    return ticket;
}

// What one launch is given.
struct Sweeps {
    Farm farm;
    SweepGrid grid;
    u32 count;
    u32* tickets;
    SquareBound bound;
    SiteStore store;
};

template <class Counter>
__device__ void takeSweeps(const Sweeps& given, SweepMemory<Counter>& memory) {
    if (threadIdx.x == 0) memory.queue.count = 0;
    const Sweeps& sweeps = keepInShared(given);
    const Farm& farm = sweeps.farm;
    while (takeSweep(sweeps.tickets, memory.ticket, sweeps.store) < sweeps.count) {
        const Sweep sweep = Counter::arranged(sweeps.grid.at(farm.scan.area, memory.ticket));
        if (sweep.copies == 0) continue;
        Sweeper<Counter> sweeper(farm, sweep, memory);
        // One more turn takes what the last step has left.
        for (u32 step = 0; step <= sweep.steps(); ++step) {
            if (step < sweep.steps()) sweeper.count(given.farm.scan.pattern.rule, step);
            while (vendor::anyInBlock(sweeper.hasSquaresLeft())) {
                emptyQueue(farm, memory.queue, sweeps.store);
                sweeper.enqueue(step - 1);
            }
            if (step == sweep.steps()) break;
            sweeper.bound(given.bound, step);
            sweeper.enqueue(step);
        }
    }
    emptyQueue(farm, memory.queue, sweeps.store);
}

struct SweepTickets {
    explicit SweepTickets(const Gpu& /*gpu*/) {}

    Buffer<u32> count;
};

inline Sweeps sweepsOf(Gpu& gpu, const Farm& farm, SweepGrid grid, SquareBound bound,
                       const SiteStore& store) {
    return {farm,
            grid,
            u32(grid.perWorld() * farm.scan.worlds),
            gpu.shared<SweepTickets>().count.reserveZeroed(gpu.stream, 1),
            bound,
            store};
}

}  // namespace slime::gpu
