// Writes the matches of a pattern in any format.
#pragma once

#include <optional>

#include "core/forms.h"
#include "core/nearness.h"
#include "io/journal/manifest.h"
#include "io/write/place_list.h"

namespace slime {

// What the rows of `solve` are about.
struct SolveColumns {
    bool counts = false;
    // Empty unless the rows name their form.
    std::vector<std::string> formNames = {};
    // A few words for each form, such as "3x3".
    std::vector<std::string> labels = {};
    Position center = {};

    static SolveColumns of(bool counts, const Forms& forms, const Nearest& nearest);
    static SolveColumns in(const Manifest& manifest);
};

class MatchWriter {
public:
    // Writes the header of a CSV, which starts with these names.
    MatchWriter(const ResultStyle& style, const SolveColumns& columns, std::string_view names,
                Output& output);

    void add(i64 seed, Position at, u32 form);
    void addCount(Position at, i64 seeds, i64 firstSeed, u32 form);
    void finish();

private:
    // What ends a row after its numbers.
    std::string endOfRow(u32 form) const;
    void addPlace(i64 seed, Position at, u32 form, std::vector<std::string> figures);

    ResultStyle style_;
    const SolveColumns& columns_;
    Output& output_;
    std::vector<i64> held_;
    std::optional<PlaceList> places_;
    // All of the last row but its seed.
    std::pair<Position, u32> last_{{}, Forms::kMost};
    std::string afterSeed_;
};

}  // namespace slime
