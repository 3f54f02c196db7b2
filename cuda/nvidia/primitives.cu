// Sort, scan and compaction through CUB.
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_run_length_encode.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>

#include "nvidia/check.cuh"
#include "runtime/vendor.cuh"

namespace slime::gpu::vendor {

void sortPairs(Scratch& scratch, const Stream& stream, const u64* keys, const u32* values,
               u32 count, int keyBits, u64* sortedKeys, u32* sortedValues) {
    check(cub::DeviceRadixSort::SortPairs(scratch.memory, scratch.bytes, keys, sortedKeys, values,
                                          sortedValues, count, 0, keyBits, stream.handle()),
          "sort");
}

void runLengths(Scratch& scratch, const Stream& stream, const u64* keys, u32 count, u64* runKeys,
                u64* lengths, u32* runCount) {
    check(cub::DeviceRunLengthEncode::Encode(scratch.memory, scratch.bytes, keys, runKeys, lengths,
                                             runCount, int(count), stream.handle()),
          "find run lengths");
}

void exclusiveSum(Scratch& scratch, const Stream& stream, const u64* values, u32 count, u64* sums) {
    check(cub::DeviceScan::ExclusiveSum(scratch.memory, scratch.bytes, values, sums, int(count),
                                        stream.handle()),
          "scan");
}

void selectFlagged(Scratch& scratch, const Stream& stream, const u32* values, const u8* flags,
                   u32 count, u32* selected, u32* selectedCount) {
    check(cub::DeviceSelect::Flagged(scratch.memory, scratch.bytes, values, flags, selected,
                                     selectedCount, int(count), stream.handle()),
          "compact");
}

}  // namespace slime::gpu::vendor
