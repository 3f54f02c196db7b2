// libFuzzer's entry: any bytes must give what a reader is for, or else a std::runtime_error.
#include <sys/mman.h>
#include <unistd.h>

#include <stdexcept>

#include "io/read/observation_reader.h"
#include "io/read/pattern_reader.h"
#include "io/read/position_reader.h"
#include "io/text/seeds.h"
#include "io/write/output.h"
#include "save/chunk_biomes.h"
#include "save/level.h"
#include "save/regions.h"

namespace {

template <class Read>
void survive(Read read) {
    try {
        read();
    } catch (const std::runtime_error& refusal) {
        if (*refusal.what() == '\0') std::terminate();
    }
}

// The bytes as a level.dat and as a chunk, both unpacked or not, as a region file, and as the
// sectors of one.
void readAsSave(std::string_view bytes, const std::string& path) {
    using namespace slime;
    survive(
        [&] { levelOf(bytes, [&](const std::string& /*path*/) { return std::string(bytes); }); });
    survive([&] { biomesOfChunk(Tag::rootOf(bytes), {0, 0}); });
    survive([&] { readStoredChunk(path, {0, 0}); });
    std::string region("\0\0\2\xFF", 4);
    region.resize(8192);
    File::open(path).write(region.append(bytes));
    survive([&] { readStoredChunk(path, {0, 0}); });
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
    using namespace slime;
    const int file = memfd_create("input", 0);
    const std::string path = "/proc/self/fd/" + std::to_string(file);
    File::open(path).write({bytes, size});

    PositionList list;
    survive([&] { readPositions(path, {}, list); });
    survive([&] { readPositions(path, {Units::blocks, ColumnChoice{2, 0}}, list); });
    for (const Wanted wanted : {Wanted::matches, Wanted::seeds}) {
        PositionList rows;
        survive([&] { readPositions(path, {.wanted = wanted, .keepsLines = true}, rows); });
        survive([&] {
            readPositions(path, {.columns = ColumnChoice{2, 0, 1}, .wanted = wanted}, rows);
        });
    }
    survive([&] { readObservations(path, {}); });
    survive([&] { otherReadingsOf({bytes, size}); });
    survive([&] { readPatternFile(path); });
    survive([&] { parsePattern({bytes, size}); });
    survive([&] { readPositions(path, {.units = Units::blocks, .readsY = true}, list); });
    readAsSave({bytes, size}, path);
    close(file);
    return 0;
}
