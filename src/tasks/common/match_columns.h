// The columns of `solve`, in known worlds and over all seeds.
#pragma once

#include "core/forms.h"
#include "core/nearness.h"
#include "core/results.h"
#include "io/journal/manifest.h"

namespace slime {

struct MatchColumns {
    static MatchColumns of(bool counts, const Forms& forms, const Nearest& nearest);
    static MatchColumns in(const Manifest& manifest);

    // Over all seeds, and in known worlds. They throw if the rows can have no full seeds.
    ResultHeading overAllSeeds(bool fullSeeds) const;
    ResultHeading inKnownWorlds(bool fullSeeds) const;

    void addMatch(ResultSink& rows, i64 seed, Position at, u32 form) const;
    void addCount(ResultSink& rows, Position at, i64 seeds, i64 firstSeed, u32 form) const;

    bool counts = false;
    // Empty unless the rows name their form.
    std::vector<std::string> formNames = {};
    // A few words for each form, such as "3x3".
    std::vector<std::string> labels = {""};
    Position center = {};
};

void refuseFullSeedsOfKnownWorlds(bool fullSeeds);

}  // namespace slime
