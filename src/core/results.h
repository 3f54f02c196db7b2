// A result is rows of named, typed columns. A search says what they are, and a format how they
// look.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "core/build_plan.h"
#include "math/slime_rule.h"

namespace slime {

// Coordinates come in pairs, x and then z. A label is a few words that name a row's place.
enum class ColumnType : u8 { seed, chunk, block, count, text, label };

// A table and waypoints are for people, and the other formats for programs.
enum class Audience : u8 { all, people, programs };

struct ResultColumn {
    std::string name;
    ColumnType type;
    Audience audience = Audience::all;
};

struct ResultHeading {
    // What a list of the first seed column alone would be. Ranked seeds are less than their rows.
    enum class Seeds : u8 { meaningless, ranked, repeated, distinct };

    // Such as "Farm". Distances are from `center`.
    struct Places {
        std::string noun;
        Block center;
    };

    std::vector<ResultColumn> columns;
    Seeds seeds = Seeds::repeated;
    // If each row is a place to walk to. It then has a seed, a chunk and a label.
    std::optional<Places> places = {};
    // What asked for these rows, such as "--count", for the message that a format does not suit
    // them.
    std::string askedBy = {};
    // Then even a reader that keeps numbers as doubles has them exactly.
    bool seedsHave48Bits = false;
    // If each row is a farm: its plan, from its seed and its block.
    std::function<BuildPlan(i64 seed, Block stand)> planOf = {};
    // In Bedrock edition the column `seed` is a text.
    Edition edition = Edition::java;
};

// A number, or for a text and a label a view that lasts as long as the call.
using Value = std::variant<i64, std::string_view>;

// Each call may throw, which ends the work. They come one at a time, but from any thread.
class ResultSink {
public:
    virtual ~ResultSink() = default;

    // A run may end without this, and then has no rows. 0 expects no particular number.
    virtual void beginRows(u64 /*expected*/) {}
    virtual void row(std::span<const Value> /*values*/) {}
    // No more will come for a while.
    virtual void flush() {}
    // Unless it is final, the result lacks rows that were asked for.
    virtual void endRows(bool /*isFinal*/) {}
};

}  // namespace slime
