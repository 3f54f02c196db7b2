// The columns that follow a result's own, so that a file says for itself how it was made.
#pragma once

#include "core/results.h"
#include "math/slime_rule.h"

namespace slime {

// What a search was given in place of a default.
struct Setting {
    std::string name;
    std::variant<i64, std::string> value;
};

struct Additions {
    // The north-west block of each row's chunk, unless the row has a block.
    bool blocks = false;
    std::vector<Setting> settings = {};
    Edition edition = Edition::java;

    // With the slime seed as a setting, unless it is the game's.
    static Additions of(bool blocks, SlimeRule rule);
};

class AddedColumns {
public:
    AddedColumns(ResultHeading own, Additions additions);

    const ResultHeading& heading() const { return heading_; }
    // Valid until the next call.
    std::span<const Value> completed(std::span<const Value> own);

private:
    ResultHeading heading_;
    Additions additions_;
    size_t chunkColumn_;
    // Only if the edition takes its place.
    std::optional<size_t> seedColumn_;
    std::vector<Value> row_;
};

}  // namespace slime
