// The root sieve: a warp takes one part of one class's roots, with the sieve in shared memory.
#include "solve/stages.cuh"

namespace slime::gpu {
namespace {

constexpr u32 kWordsPerLane = 4;
constexpr u32 kRunWords = kWordsPerLane * kWarpWidth;
static_assert(kRunWords <= RootSieve::kLongestRun);

struct alignas(16) FourShifts {
    u32 of[4];
};

// A lane's words of one run are a warp apart, so that loads meet no bank conflicts.
struct Alive {
    u32 words[kWordsPerLane];

    __device__ bool any() const {
        u32 all = 0;
        for (const u32 word : words) all |= word;
        return all != 0;
    }
};

__device__ Alive sieveRun(const u32* sieve, const FourShifts* shifts, u32 cellCount, u32 first) {
    Alive alive;
    for (u32& word : alive.words) word = ~0U;
    for (u32 group = 0; group * 4 < cellCount && anyLane(alive.any()); ++group) {
        const FourShifts four = shifts[group];
        for (const u32 shift : four.of) {
            const u32* words = sieve + RootSieve::indexOf(first + shift) + laneId();
            for (u32 k = 0; k < kWordsPerLane; ++k) {
                alive.words[k] &=
                    rotateRight(words[k * kWarpWidth], RootSieve::rotationOf(first + shift));
            }
        }
    }
    return alive;
}

__device__ void listRoots(const Alive& alive, u32 first, u32 owner, DeviceList<FoundRoot> roots) {
    u32 count = 0;
    for (const u32 word : alive.words) count += bitCount(word);
    u64 slot = warpFetchAdd(roots.count, count);
    for (u32 k = 0; k < kWordsPerLane; ++k) {
        for (u32 bits = alive.words[k]; bits != 0; bits &= bits - 1) {
            const u32 word = first + k * kWarpWidth + laneId();
            roots.store(slot++, {owner, RootSieve::rootAt(word, lowestBit(bits)), 0});
        }
    }
}

KERNEL void __launch_bounds__(kBlockThreads)
    sieveClasses(Items owners, PatternView pattern, Classes classes, u32 partsPerClass,
                 const RootSieve* globalSieve, DeviceList<FoundRoot> roots) {
    __shared__ u32 sieve[RootSieve::kWords + kRunWords];
    __shared__ FourShifts blockShifts[kBlockWarps][kMaxFilterCells / 4];
    static_assert(sizeof(sieve) + sizeof(blockShifts) <= sharedBytesOf("sieve-roots"));
    const u64 firstPart = owners.begin * partsPerClass;
    const u64 parts = owners.endWithin(classes.count()) * partsPerClass;
    if (firstPart + blockIdx.x >= parts) return;
    copyToShared(sieve, globalSieve->words.data(), RootSieve::kWords + kRunWords);

    FourShifts* shifts = blockShifts[warpInBlock()];
    const u32 partWords = RootSieve::kWords / partsPerClass;
    for (u64 part = firstPart + firstWarpItem(); part < parts; part += warpStride()) {
        const auto owner = u32(part / partsPerClass);
        const u32 shift = sieveShift({pattern, classes.entry(owner).representative}, laneId());
        vendor::syncWarp();
        if (laneId() < kMaxFilterCells) shifts[laneId() / 4].of[laneId() % 4] = shift;
        vendor::syncWarp();

        const u32 begin = u32(part % partsPerClass) * partWords;
        for (u32 first = begin; first < begin + partWords; first += kRunWords) {
            const Alive alive = sieveRun(sieve, shifts, pattern.filterCount(), first);
            if (anyLane(alive.any())) listRoots(alive, first, owner, roots);
        }
    }
}

KERNEL void findOddCells(PatternView pattern, Classes classes, KeyRange keys,
                         DeviceList<FoundRoot> roots) {
    const u64 count = roots.size();
    for (u64 i = firstThreadItem(); i < count; i += threadStride()) {
        FoundRoot found = roots.items[i];
        const Placement placed{pattern, classes.entry(found.owner).representative};
        found.oddCell = keys.touches(found.root)
                            ? firstOddCell(placed, found.root, pattern.filterCount())
                            : kImpossibleRoot;
        roots.items[i] = found;
        if (classes.liveRoots != nullptr && found.isLive())
            vendor::fetchAdd(&classes.liveRoots[found.owner], 1);
    }
}

}  // namespace

void sieveRoots(const BatchRun& run, const Classes& classes) {
    const Kernel& kernel = *run.pipeline.roots;
    const double secondsPerClass = 4.5e-6 + 1.3e-7 * expectedRoots(run.pattern.slimeCount);
    inShortLaunches(run.gpu.facts, classes.positionCount, secondsPerClass, [&](Items owners) {
        if (kernel.method == Method::grid) return sieveByGrid(run, classes, owners);
        run.gpu.launch<sieveClasses>(owners, run.pattern, classes, kernel.warpsPerItem, run.sieve,
                                     run.roots());
    });
}

void classifyRoots(const BatchRun& run, const Classes& classes) {
    run.launchOverList<findOddCells>(run.pattern, classes, run.target.keys, run.roots());
}

}  // namespace slime::gpu
