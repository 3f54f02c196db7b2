#include "app/options/options.h"

#include <algorithm>

#include "api/earlier_runs.h"
#include "app/console.h"
#include "cpu/cpu_device.h"
#include "io/read/drawings.h"
#include "io/text/fields.h"
#include "io/text/messages.h"

namespace slime {
namespace {

constexpr i64 kMaxThreads = 4096;
constexpr i64 kMaxColumn = 100'000;

ColumnChoice parseColumns(std::string_view text, Wanted wanted) {
    const size_t count = (wanted == Wanted::seeds ? 0 : 2) + (wanted == Wanted::positions ? 0 : 1);
    std::vector<size_t> columns;
    for (const std::string_view value : listOption("--columns", text, count)) {
        const auto column = size_t(integerOption("--columns", value, 1, kMaxColumn) - 1);
        if (std::ranges::count(columns, column) != 0)
            fail("--columns needs {} different columns", count == 2 ? "two" : "three");
        columns.push_back(column);
    }
    if (wanted == Wanted::seeds) return {.seed = columns[0]};
    return {columns[0], columns[1], columns.back()};
}

}  // namespace

u32 CommonOptions::threadCount() const {
    return threads ? u32(integerOption("--threads", *threads, 1, kMaxThreads)) : usableCores();
}

DeviceChoice CommonOptions::deviceChoice() const {
    constexpr i64 kLastDevice = 1023;
    if (noAvx512) cpu::avoidAvx512();
    DeviceChoice choice{backend, {}, threadCount()};
    if (!devices) return choice;
    std::vector<u32>& gpus = choice.gpus.emplace();
    if (devices == "all") return choice;
    for (const std::string_view number : listOption("--devices", *devices, {}))
        gpus.push_back(u32(integerOption("--devices", number, 0, kLastDevice)));
    return choice;
}

DrawnPattern CommonOptions::drawnPattern(const RunOptions& run) const {
    const auto bare = [&] {
        if (text) return drawnText(*text);
        if (patternFile) return readPatternFile(*patternFile);
        return pattern ? parsePattern(*pattern) : SolveRequest::usualPattern();
    };
    const DrawnPattern own = bare();
    DrawnPattern drawn = withMargin(
        own, u32(integerOption("--margin", margin.value_or("0"), 0, kMaxPatternSide / 2 - 1)));
    if (own.isAmbiguous && !wasStoredForPattern(run, drawn))
        fail(
            "the pattern has X and no #, so X could mean slime: write # for slime, and ? for "
            "either");
    return drawn;
}

Kernels CommonOptions::forcedKernels() const {
    Kernels named;
    for (const std::string& name : kernels) {
        named.push_back(findKernel(name));
        if (named.back() != nullptr) continue;
        fail("there is no kernel {}: `pipeline_bench kernels` lists them", quote(name));
    }
    return named;
}

std::vector<Position> CommonOptions::positionsIn(std::span<const std::string> paths,
                                                 u64 maxPositions) const {
    ReadOptions options = readOptions(Wanted::positions);
    options.maxPositions = maxPositions;
    return listIn(paths, options).positions;
}

PositionList CommonOptions::listIn(std::span<const std::string> paths, const ReadOptions& options) {
    PositionList list;
    for (const std::string& path : paths) readPositions(path, options, list);
    printNotes(list.notes);
    return list;
}

ReadOptions CommonOptions::readOptions(Wanted wanted) const {
    ReadOptions options{.units = units(),
                        .wanted = wanted,
                        .isForEarlierRun = isForEarlierRun,
                        .stop = stop,
                        .threads = threadCount(),
                        .onLongList = onLongList};
    if (columns) options.columns = parseColumns(*columns, wanted);
    return options;
}

}  // namespace slime
