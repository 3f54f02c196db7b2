// libFuzzer's entry: any bytes must give positions or a pattern, or else a std::runtime_error.
#include <sys/mman.h>
#include <unistd.h>

#include <stdexcept>

#include "io/output.h"
#include "io/pattern_reader.h"
#include "io/position_reader.h"

namespace {

template <class Read>
void survive(Read read) {
    try {
        read();
    } catch (const std::runtime_error& refusal) {
        if (*refusal.what() == '\0') std::terminate();
    }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
    using namespace slime;
    const int file = memfd_create("input", 0);
    Output(file, "the input").write({bytes, size});
    const std::string path = "/proc/self/fd/" + std::to_string(file);

    PositionList list;
    survive([&] { readPositions(path, {}, list); });
    survive([&] { readPositions(path, {Units::blocks, ColumnChoice{2, 0}}, list); });
    survive([&] { readPatternFile(path); });
    survive([&] { parsePattern({bytes, size}); });
    close(file);
    return 0;
}
