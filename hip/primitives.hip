// Sort, scan and compaction through rocPRIM. None of these four waits for the device or allocates,
// so they can be captured in a graph.
#include <rocprim/device/device_radix_sort.hpp>
#include <rocprim/device/device_run_length_encode.hpp>
#include <rocprim/device/device_scan.hpp>
#include <rocprim/device/device_select.hpp>

#include "runtime/vendor.cuh"

namespace slime::gpu::vendor {

void sortPairs(Scratch& scratch, const Stream& stream, const u64* keys, const u32* values,
               u32 count, int keyBits, u64* sortedKeys, u32* sortedValues) {
    check(rocprim::radix_sort_pairs(scratch.memory, scratch.bytes, keys, sortedKeys, values,
                                    sortedValues, count, 0, u32(keyBits), stream.handle()),
          "sort");
}

void runLengths(Scratch& scratch, const Stream& stream, const u64* keys, u32 count, u64* runKeys,
                u64* lengths, u32* runCount) {
    check(rocprim::run_length_encode(scratch.memory, scratch.bytes, keys, count, runKeys, lengths,
                                     runCount, stream.handle()),
          "find run lengths");
}

// rocPRIM adds in the type of the first value, so that must have 64 bits too.
void exclusiveSum(Scratch& scratch, const Stream& stream, const u64* values, u32 count, u64* sums) {
    check(rocprim::exclusive_scan(scratch.memory, scratch.bytes, values, sums, u64{0}, count,
                                  rocprim::plus<u64>(), stream.handle()),
          "scan");
}

void selectFlagged(Scratch& scratch, const Stream& stream, const u32* values, const u8* flags,
                   u32 count, u32* selected, u32* selectedCount) {
    // NOLINTNEXTLINE(readability-suspicious-call-argument): this is rocPRIM's order.
    check(rocprim::select(scratch.memory, scratch.bytes, values, flags, selected, selectedCount,
                          count, stream.handle()),
          "compact");
}

}  // namespace slime::gpu::vendor
