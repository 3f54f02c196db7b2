#include "tasks/solve/match_writer.h"

#include <sstream>
#include <utility>

#include "io/read/pattern_reader.h"
#include "io/write/seed_list.h"

namespace slime {
namespace {

std::string labelOf(const Pattern& pattern) {
    return fmt::format("{}x{}{}", pattern.size().width, pattern.size().height,
                       pattern.solidBlock().width != 0 ? "" : " pattern");
}

}  // namespace

SolveColumns SolveColumns::of(bool counts, const Forms& forms, const Nearest& nearest) {
    SolveColumns columns{counts, forms.names(), {}, nearest.center};
    for (const Form& form : forms.all) columns.labels.push_back(labelOf(form.pattern));
    return columns;
}

SolveColumns SolveColumns::in(const Manifest& manifest) {
    std::istringstream words(manifest.has("forms") ? manifest.get<std::string>("forms") : "");
    SolveColumns columns{manifest.get<bool>("count"),
                         {std::istream_iterator<std::string>(words), {}}};
    const std::vector<std::string> only = {manifest.get<std::string>("pattern")};
    for (const std::string& text : columns.formNames.empty() ? only : columns.formNames)
        columns.labels.push_back(labelOf(parsePattern(text).pattern));
    if (manifest.has("nearest"))
        columns.center = {i32(manifest.get<i64>("center_x")), i32(manifest.get<i64>("center_z"))};
    return columns;
}

MatchWriter::MatchWriter(const ResultStyle& style, const SolveColumns& columns,
                         std::string_view names, Output& output)
    : style_(style), columns_(columns), output_(output) {
    if (style.isCsv())
        output.add(fmt::format("{}{}\n", names, columns.formNames.empty() ? "" : ",pattern"));
    if (!style.listsPlaces()) return;
    std::vector<std::string> own = {"pattern"};
    if (columns.counts) own.insert(own.begin(), "seeds");
    places_.emplace(style.format, "Slime", std::move(own), columns.center);
}

std::string MatchWriter::endOfRow(u32 form) const {
    if (columns_.formNames.empty()) return style_.isCsv() ? "\n" : "}\n";
    return style_.isCsv() ? ',' + columns_.formNames.at(form) + '\n'
                          : R"(,"pattern":")" + columns_.formNames.at(form) + "\"}\n";
}

void MatchWriter::addPlace(i64 seed, Position at, u32 form, std::vector<std::string> figures) {
    figures.push_back((columns_.formNames.empty() ? columns_.labels : columns_.formNames).at(form));
    if (places_)
        places_->add({seed, at, middleOfChunk(at), columns_.labels.at(form), std::move(figures)});
}

void MatchWriter::add(i64 seed, Position at, u32 form) {
    if (places_) return addPlace(seed, at, form, {});
    if (style_.holdsSeeds()) {
        if (held_.empty() || held_.back() != seed) held_.push_back(seed);
        return;
    }
    if (std::exchange(last_, {at, form}) != std::pair(at, form))
        afterSeed_ = fmt::format(fmt::runtime(style_.isCsv() ? ",{},{}{}" : R"(,"x":{},"z":{}{})"),
                                 at.x, at.z, endOfRow(form));
    if (!style_.isCsv()) output_.add(R"({"seed":)");
    // Most rows take this path, which allocates nothing.
    style_.format == Format::excel ? output_.add(style_.seedText(seed))
                                   : output_.add(fmt::format_int(seed).c_str());
    output_.add(afterSeed_);
}

void MatchWriter::addCount(Position at, i64 seeds, i64 firstSeed, u32 form) {
    if (places_) return addPlace(firstSeed, at, form, {withCommas(u64(seeds))});
    const char* row =
        style_.isCsv() ? "{},{},{},{}{}" : R"({{"x":{},"z":{},"seeds":{},"first_seed":{}{})";
    output_.add(fmt::format(fmt::runtime(row), at.x, at.z, seeds, style_.seedText(firstSeed),
                            endOfRow(form)));
}

void MatchWriter::finish() {
    if (places_) return places_->write(output_);
    writeDistinctSeeds(std::move(held_), style_.format, output_);
}

}  // namespace slime
