#include "app/options.h"

#include <fmt/format.h>

#include <stdexcept>

#include "io/fields.h"
#include "io/messages.h"
#include "search/parallel_for.h"

namespace slime {
namespace {

constexpr i64 kMaxThreads = 4096;
constexpr i64 kMaxColumn = 100'000;

ColumnChoice parseColumns(std::string_view text) {
    const std::vector<std::string_view> values = listOption("--columns", text, 2);
    const ColumnChoice columns{size_t(integerOption("--columns", values[0], 1, kMaxColumn) - 1),
                               size_t(integerOption("--columns", values[1], 1, kMaxColumn) - 1)};
    if (columns.x == columns.z) throw std::runtime_error("--columns needs two different columns");
    return columns;
}

}  // namespace

u32 CommonOptions::threadCount() const {
    return threads ? u32(integerOption("--threads", *threads, 1, kMaxThreads)) : usableCores();
}

DrawnPattern CommonOptions::drawnPattern() const {
    return patternFile ? readPatternFile(*patternFile) : parsePattern(pattern.value_or("5x5"));
}

std::vector<const Kernel*> CommonOptions::kernelsOr(std::vector<const Kernel*> usual) const {
    if (kernels.empty()) return usual;
    std::vector<const Kernel*> named;
    for (const std::string& name : kernels) {
        named.push_back(findKernel(name));
        if (named.back() != nullptr) continue;
        throw std::runtime_error(
            fmt::format("there is no kernel {}: `pipeline_bench kernels` lists them", quote(name)));
    }
    return named;
}

Recipe CommonOptions::recipe(bool overRegion) const {
    Recipe forced = kModes[3];
    for (const Kernel* kernel : kernelsOr({})) {
        if ((kernel->stage == Stage::root ? forced.roots : forced.search) != nullptr) {
            throw std::runtime_error(
                fmt::format("--kernel names two {} kernels", nameOf(kernel->stage)));
        }
        if (kernel->needsRegion() && !overRegion) {
            throw std::runtime_error(fmt::format("the kernel {} takes regions only", kernel->name));
        }
        forced = forced.with(kernel);
    }
    return forced;
}

std::vector<Position> CommonOptions::positionsIn(std::span<const std::string> paths,
                                                 u64 maxPositions) const {
    ReadOptions options{.units = units(), .maxPositions = maxPositions};
    if (columns) options.columns = parseColumns(*columns);
    PositionList list;
    for (const std::string& path : paths) readPositions(path, options, list);
    for (const std::string& text : list.notes) note(fmt::format("Note: {}.", text));
    return std::move(list.positions);
}

i64 integerOption(std::string_view name, std::string_view text, i64 lowest, i64 highest) {
    const std::optional<i64> value = asInteger(text);
    if (!value || *value < lowest || *value > highest) {
        throw std::runtime_error(fmt::format("{} must be a whole number from {} to {}, not {}",
                                             name, lowest, highest, quote(text)));
    }
    return *value;
}

std::vector<std::string_view> listOption(std::string_view name, std::string_view text,
                                         std::optional<size_t> count) {
    Fields fields;
    splitFields(text, ',', fields);
    if (fields.values.empty() || fields.values.size() != count.value_or(fields.values.size())) {
        throw std::runtime_error(fmt::format("{} takes {} numbers with commas between, not {}",
                                             name, count ? std::to_string(*count) : "some",
                                             quote(text)));
    }
    return fields.values;
}

}  // namespace slime
