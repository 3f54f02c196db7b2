// An nvcuda.dll for Wine, which passes every call on to the Linux driver in the same process.
#include <array>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <utility>

namespace {

// No call has more arguments, and all are integers or pointers. Extra ones do no harm.
using Word = std::uint64_t;
using LinuxCall = Word(__attribute__((sysv_abi)) *)(Word, Word, Word, Word, Word, Word, Word, Word,
                                                    Word, Word, Word);

template <class... Words>
Word callLinux(Word address, Words... given) {
    const std::array<Word, 11> w = {Word(given)...};
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return reinterpret_cast<LinuxCall>(address)(w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7],
                                                w[8], w[9], w[10]);
}

Word findInDriver(const char* name) {
    const char* finder = std::getenv("FIND_IN_DRIVER");
    if (finder == nullptr) std::abort();
    return callLinux(std::stoull(finder), name);
}

std::array<Word, 64> targets;
std::size_t targetCount = 0;

template <std::size_t kSlot>
Word relay(Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i, Word j, Word k) {
    return callLinux(targets[kSlot], a, b, c, d, e, f, g, h, i, j, k);
}

template <std::size_t... kSlots>
void* relayOf(std::size_t slot, std::index_sequence<kSlots...> /*slots*/) {
    return std::array{reinterpret_cast<void*>(relay<kSlots>)...}.at(slot);
}

}  // namespace

extern "C" int cuDriverGetVersion(int* version) {
    return int(callLinux(findInDriver("cuDriverGetVersion"), version));
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int cuGetProcAddress_v2(const char* name, void** address, int version, Word flags,
                                   void* status) {
    *address = relayOf(targetCount, std::make_index_sequence<targets.size()>());
    return int(callLinux(findInDriver("cuGetProcAddress_v2"), name, &targets[targetCount++],
                         version, flags, status));
}
