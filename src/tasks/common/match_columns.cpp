#include "tasks/common/match_columns.h"

#include <sstream>

#include "io/read/pattern_reader.h"
#include "io/text/messages.h"

namespace slime {
namespace {

std::string labelOf(const Pattern& pattern) {
    return fmt::format("{}x{}{}", pattern.size().width, pattern.size().height,
                       pattern.solidBlock().width != 0 ? "" : " pattern");
}

}  // namespace

MatchColumns MatchColumns::of(bool counts, const Forms& forms, const Nearest& nearest) {
    MatchColumns columns{counts, forms.names(), {}, nearest.center};
    for (const Form& form : forms.all) columns.labels.push_back(labelOf(form.pattern));
    return columns;
}

MatchColumns MatchColumns::in(const Manifest& manifest) {
    std::istringstream words(manifest.get<std::string>("forms"));
    MatchColumns columns{
        manifest.get<bool>("count"), {std::istream_iterator<std::string>(words), {}}, {}};
    const std::vector<std::string> only = {manifest.get<std::string>("pattern")};
    for (const std::string& text : columns.formNames.empty() ? only : columns.formNames)
        columns.labels.push_back(labelOf(parsePattern(text).pattern));
    if (manifest.has("nearest"))
        columns.center = {i32(manifest.get<i64>("center_x")), i32(manifest.get<i64>("center_z"))};
    return columns;
}

ResultHeading MatchColumns::overAllSeeds(bool fullSeeds) const {
    using enum ColumnType;
    ResultHeading heading{.columns = {{"seed", seed}, {"x", chunk}, {"z", chunk}},
                          .places = {{"Slime", cornerOfChunk(center)}},
                          .seedsHave48Bits = !fullSeeds};
    if (counts) {
        if (fullSeeds) fail("--count lists no seeds, so it has no --full-seeds");
        heading.columns = {{"x", chunk}, {"z", chunk}, {"seeds", count}, {"first_seed", seed}};
        heading.seeds = ResultHeading::Seeds::meaningless;
        heading.askedBy = "--count";
    }
    heading.columns.push_back(
        {"pattern", text, formNames.empty() ? Audience::people : Audience::all});
    heading.columns.push_back({"label", label, Audience::people});
    return heading;
}

// A world's count is of all forms together.
ResultHeading MatchColumns::inKnownWorlds(bool fullSeeds) const {
    refuseFullSeedsOfKnownWorlds(fullSeeds);
    if (!counts) {
        ResultHeading heading = overAllSeeds(false);
        heading.seedsHave48Bits = false;
        return heading;
    }
    return {.columns = {{"seed", ColumnType::seed}, {"matches", ColumnType::count}},
            .seeds = ResultHeading::Seeds::meaningless,
            .askedBy = "with a seed, --count"};
}

void MatchColumns::addMatch(ResultSink& rows, i64 seed, Position at, u32 form) const {
    rows.row(std::array<Value, 5>{
        seed, at.x, at.z, (formNames.empty() ? labels : formNames).at(form), labels.at(form)});
}

void MatchColumns::addCount(ResultSink& rows, Position at, i64 seeds, i64 firstSeed,
                            u32 form) const {
    rows.row(std::array<Value, 6>{at.x, at.z, seeds, firstSeed,
                                  (formNames.empty() ? labels : formNames).at(form),
                                  labels.at(form)});
}

void refuseFullSeedsOfKnownWorlds(bool fullSeeds) {
    if (fullSeeds) fail("--full-seeds is for a search over all seeds: see `pipeline_bench worlds`");
}

}  // namespace slime
