#include "io/read/header.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <ranges>

#include "io/text/line_reader.h"
#include "io/text/messages.h"
#include "io/text/unicode.h"

namespace slime {
namespace {

struct Qualifier {
    std::string_view word;
    std::optional<Units> units;
};

constexpr std::array<Qualifier, 13> kQualifiers = {{
    {"", {}},
    {"pos", {}},
    {"position", {}},
    {"base", {}},
    {"corner", {}},
    {"coord", {}},
    {"coordinate", {}},
    {"c", Units::chunks},
    {"chunk", Units::chunks},
    {"chunks", Units::chunks},
    {"chunkpos", Units::chunks},
    {"block", Units::blocks},
    {"blocks", Units::blocks},
}};

// The qualifier of a name such as "chunkx" or "xchunks".
const Qualifier* qualifierOf(std::string_view name, char axis) {
    for (const Qualifier& qualifier : kQualifiers) {
        if (name.size() != qualifier.word.size() + 1) continue;
        if ((name.back() == axis && name.starts_with(qualifier.word)) ||
            (name.front() == axis && name.ends_with(qualifier.word))) {
            return &qualifier;
        }
    }
    return nullptr;
}

enum class Fit : u8 { none, otherUnits, noUnits, sameUnits };

Fit fitOf(std::string_view name, char axis, Units units) {
    const Qualifier* qualifier = qualifierOf(name, axis);
    if (qualifier == nullptr) return Fit::none;
    if (!qualifier->units) return Fit::noUnits;
    return qualifier->units == units ? Fit::sameUnits : Fit::otherUnits;
}

size_t columnOf(std::span<const std::string> names, char axis, Units units) {
    const auto fit = [&](const std::string& name) { return fitOf(name, axis, units); };
    const auto best = std::ranges::max_element(names, {}, fit);
    if (std::ranges::count(names, fit(*best), fit) > 1)
        fail<BadText>("{} is named twice: keep one, or choose with --columns", axis);
    return size_t(best - names.begin());
}

// The best first. Beside other columns, "seeds" is a count.
std::optional<size_t> seedColumnOf(std::span<const std::string> names) {
    for (const std::string_view name : {"seed", "worldseed", "seed48", "firstseed", "seeds"}) {
        const auto found = std::ranges::find(names, name);
        if (found == names.end() || (name == "seeds" && names.size() > 1)) continue;
        if (std::ranges::count(names, name) > 1)
            throw BadText("the seed is named twice: keep one, or choose with --columns");
        return size_t(found - names.begin());
    }
    return std::nullopt;
}

size_t ColumnChoice::* columnNamed(std::string_view name) {
    if (name.starts_with("is")) name.remove_prefix(2);
    if (name == "slime" || name == "slimechunk") return &ColumnChoice::slime;
    if (name == "dim" || name == "dimension" || name == "dimensions")
        return &ColumnChoice::dimension;
    return name == "pattern" ? &ColumnChoice::pattern : nullptr;
}

}  // namespace

ColumnChoice ColumnChoice::qualifiedBy(std::span<const std::string> names) const {
    ColumnChoice choice = *this;
    for (size_t column = 0; column < names.size(); ++column)
        if (const auto member = columnNamed(names[column])) choice.*member = column;
    if (names.size() <= 2) return choice;
    const auto columnWith = [&](std::string_view name) {
        // As columnNames has it.
        const auto isNamed = [&](const std::string& plain) {
            return std::ranges::equal(
                plain, name | std::views::filter([](char byte) { return byte != '_'; }));
        };
        const auto found = std::ranges::find_if(names, isNamed);
        return found == names.end() ? kNoColumn : size_t(found - names.begin());
    };
    std::ranges::transform(kFarmColumns, choice.farm.begin(), columnWith);
    std::ranges::transform(kSettingColumns, choice.settings.begin(), columnWith,
                           &SettingColumn::name);
    choice.namedSeed = columnWith("seed");
    const auto upright = std::ranges::find_if(
        names, [](const std::string& name) { return qualifierOf(name, 'y') != nullptr; });
    if (upright != names.end()) choice.y = size_t(upright - names.begin());
    return choice;
}

size_t ColumnChoice::last(Wanted wanted) const {
    if (wanted == Wanted::seeds) return seed;
    return std::max({x, z, wanted == Wanted::matches ? seed : 0});
}

std::string plainName(std::string_view name) {
    std::string plain;
    for (const char byte : folded(name))
        if (std::isalnum(u8(byte)) != 0) plain += char(std::tolower(u8(byte)));
    return plain;
}

std::vector<std::string> columnNames(const Fields& fields) {
    if (fields.values.size() == 2 && plainName(joined(fields.values)) == "worldseed" &&
        fields.delimiter == kSpaces) {
        return {"worldseed"};
    }
    std::vector<std::string> names;
    for (const std::string_view value : fields.values) {
        const std::string name = plainName(value);
        const bool continuesName = fields.delimiter == kSpaces && name.size() == 1 &&
                                   !names.empty() && names.back().size() > 1 &&
                                   isKnownName(names.back() + name);
        if (continuesName)
            names.back() += name;
        else
            names.push_back(name);
    }
    return names;
}

std::vector<std::string> namesInComment(std::string_view comment) {
    if (const size_t colon = comment.find(':'); colon != std::string_view::npos) {
        const std::string label = plainName(comment.substr(0, colon));
        if (label != "format" && label != "columns" && label != "fields") return {};
        comment.remove_prefix(colon + 1);
    }
    Fields fields;
    splitFields(comment, kSpaces, fields);
    std::vector<std::string> names = columnNames(fields);
    const bool isList = fields.delimiter != kSpaces || std::ranges::all_of(names, isKnownName);
    if (!isList || !namesBothAxes(names)) names.clear();
    return names;
}

bool namesBothAxes(std::span<const std::string> names) {
    return std::ranges::all_of(std::string_view("xz"), [&](char axis) {
        return std::ranges::any_of(
            names, [&](const std::string& name) { return qualifierOf(name, axis) != nullptr; });
    });
}

std::optional<bool> asFlag(std::string_view value) {
    if (const std::optional<i64> number = asInteger(value))
        return number == 0 || number == 1 ? std::optional(number == 1) : std::nullopt;
    const std::string word = plainName(value);
    if (word == "yes" || word == "y" || word == "true") return true;
    if (word == "no" || word == "n" || word == "false") return false;
    return std::nullopt;
}

bool qualifiesRow(std::string_view name) { return columnNamed(name) != nullptr; }

bool isKnownName(std::string_view name) {
    return name == "seed" || qualifiesRow(name) ||
           std::ranges::any_of(std::string_view("xyz"),
                               [&](char axis) { return qualifierOf(name, axis) != nullptr; });
}

bool headsSeeds(const Fields& fields) {
    const std::vector<std::string> names = columnNames(fields);
    if (namesBothAxes(names)) return true;
    const bool isProse = fields.delimiter == kSpaces && names.size() > 1;
    return !isProse && seedColumnOf(names);
}

std::optional<ColumnChoice> chooseColumns(std::span<const std::string> names, Units units,
                                          Wanted wanted) {
    const bool hasAxes = namesBothAxes(names);
    const std::optional<size_t> seed =
        wanted == Wanted::positions ? std::nullopt : seedColumnOf(names);
    if (!hasAxes && !seed) return std::nullopt;
    if (wanted == Wanted::seeds) {
        if (!seed) throw BadText("x and z are named, but no seed");
        return ColumnChoice{.seed = *seed, .hasAxes = hasAxes}.qualifiedBy(names);
    }
    if (!hasAxes) throw BadText("a seed is named, but no x and z: give those with --at X,Z");
    if (wanted == Wanted::matches && !seed)
        throw BadText("x and z are named, but no seed: give it with --seed S");
    // Beside their blocks, a plain x and z are chunks, as in our own results.
    const bool hasBoth =
        std::ranges::count(names, "x") != 0 && std::ranges::count(names, "blockx") != 0;
    if (hasBoth) units = Units::chunks;
    ColumnChoice choice{columnOf(names, 'x', units), columnOf(names, 'z', units), seed.value_or(0)};
    const std::optional<Units> unitsOfX = qualifierOf(names[choice.x], 'x')->units;
    const std::optional<Units> unitsOfZ = qualifierOf(names[choice.z], 'z')->units;
    if (unitsOfX && unitsOfZ && unitsOfX != unitsOfZ)
        throw BadText("one of x and z is named as chunks, and the other as blocks");
    choice.units = unitsOfX ? unitsOfX : unitsOfZ;
    if (hasBoth) choice.units = Units::chunks;
    return choice.qualifiedBy(names);
}

}  // namespace slime
