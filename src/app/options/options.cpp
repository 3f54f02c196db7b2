#include "app/options/options.h"

#include <algorithm>
#include <array>
#include <limits>

#include "io/read/drawings.h"
#include "io/text/fields.h"
#include "io/text/messages.h"
#include "platform/process.h"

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

SlimeRule CommonOptions::rule() const {
    using Limits = std::numeric_limits<i32>;
    if (!slimeSeed) return SlimeRule();
    return SlimeRule(i32(integerOption("--slime-seed", *slimeSeed, Limits::min(), Limits::max())));
}

DrawnPattern CommonOptions::anyPattern() const {
    // The grammar sees this only among those on one side of the command's name.
    if (std::ranges::count(std::array{!!pattern, !!patternFile, !!text}, true) > 1)
        fail("give only one of --pattern, --pattern-file and --text");
    const auto bare = [&] {
        if (text) return drawnText(*text);
        return patternFile ? readPatternFile(*patternFile) : parsePattern(pattern.value_or("5x5"));
    };
    return withMargin(
        bare(), u32(integerOption("--margin", margin.value_or("0"), 0, kMaxPatternSide / 2 - 1)));
}

DrawnPattern CommonOptions::drawnPattern() const {
    DrawnPattern drawn = anyPattern();
    if (drawn.pattern.slime().empty())
        fail(
            "the pattern has no slime cell (#), and can be looked for only in a known world: see "
            "`solve --seed`");
    return drawn;
}

std::vector<const Kernel*> CommonOptions::kernelsOr(std::vector<const Kernel*> usual) const {
    if (kernels.empty()) return usual;
    std::vector<const Kernel*> named;
    for (const std::string& name : kernels) {
        named.push_back(findKernel(name));
        if (named.back() != nullptr) continue;
        fail("there is no kernel {}: `pipeline_bench kernels` lists them", quote(name));
    }
    return named;
}

Pipeline CommonOptions::pipeline(bool overRegion) const {
    Pipeline forced = kTunedPipeline;
    for (const Kernel* kernel : kernelsOr({})) {
        if (!kernel->isForSolver())
            fail("the kernel {} is for `{}{}`", kernel->name,
                 kernel->stage == Stage::scan ? "solve" : "farm",
                 kernel->isForKnownWorlds() ? " --seed" : "");
        if ((kernel->stage == Stage::root ? forced.roots : forced.search) != nullptr)
            fail("--kernel names two {} kernels", nameOf(kernel->stage));
        if ((kernel->needsRegion() || kernel->needsCensus()) && !overRegion)
            fail("the kernel {} takes regions only", kernel->name);
        forced = forced.with(kernel);
    }
    return forced;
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
    if (!list.notSlimeRows.empty()) {
        note("Note: all {} are read alike here, although {} marked as not slime.",
             counted(list.positions.size(), "position", "positions"),
             counted(list.notSlimeRows.size(), "is", "are"));
    }
    return list;
}

ReadOptions CommonOptions::readOptions(Wanted wanted) const {
    ReadOptions options{.units = units(), .wanted = wanted};
    if (columns) options.columns = parseColumns(*columns, wanted);
    return options;
}

Seed seedOption(std::string_view text) {
    try {
        Seed seed = typedSeed(text);
        if (seed.text) note("Note: {}.", seed.explained());
        printNotes(otherReadingsOf(text));
        return seed;
    } catch (const BadText& error) {
        fail("--seed: {}", error.what());
    }
}

Position positionOption(std::string_view name, std::string_view text, Units units) {
    const std::vector<std::string_view> values = listOption(name, text, 2);
    return positionOption(name, values[0], values[1], units);
}

Position positionOption(std::string_view name, std::string_view x, std::string_view z,
                        Units units) {
    try {
        return {parseCoordinate(x, units), parseCoordinate(z, units)};
    } catch (const BadText& error) {
        fail("{}: {}", name, error.what());
    }
}

i64 integerOption(std::string_view name, std::string_view text, i64 lowest, i64 highest) {
    const std::optional<i64> value = asInteger(text);
    if (!value || *value < lowest || *value > highest)
        fail("{} must be a whole number from {} to {}, not {}", name, lowest, highest, quote(text));
    return *value;
}

std::vector<std::string_view> listOption(std::string_view name, std::string_view text,
                                         std::optional<size_t> count) {
    Fields fields;
    splitFields(text, ',', fields);
    if (fields.values.empty() || fields.values.size() != count.value_or(fields.values.size())) {
        if (count == 1U) fail("{} takes one number here, not {}", name, quote(text));
        fail("{} takes {} numbers with commas between, not {}", name,
             count ? std::to_string(*count) : "some", quote(text));
    }
    return fields.values;
}

}  // namespace slime
