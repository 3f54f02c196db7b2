// The known answers of tests/fixtures/known-worlds.
#pragma once

#include "io/text/fields.h"
#include "support/program.h"
#include "world/generator.h"

namespace slime::test {

struct CsvRow {
    i64 operator[](size_t column) const { return std::stoll(fields.at(column)); }
    world::Generator generator(size_t version, size_t type) const {
        return {world::Version::named(fields.at(version)).value_or(world::Version()),
                world::worldTypeNamed(fields.at(type)).value_or(world::WorldType::custom)};
    }

    std::vector<std::string> fields;
};

// Without the header.
inline std::vector<CsvRow> csvRowsOf(const std::string& text) {
    const std::vector<std::string> lines = linesOf(text);
    std::vector<CsvRow> rows;
    for (const std::string& line : std::span(lines).subspan(1)) {
        Fields fields;
        splitFields(line, ',', fields);
        rows.push_back({{fields.values.begin(), fields.values.end()}});
    }
    return rows;
}

inline std::vector<CsvRow> knownWorlds(const std::string& name) {
    return csvRowsOf(contentsOf("tests/fixtures/known-worlds/" + name));
}

}  // namespace slime::test
