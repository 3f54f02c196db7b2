// What `farm` is asked about known worlds.
#pragma once

#include "core/where.h"
#include "io/read/pattern_reader.h"
#include "search/kernels.h"
#include "tasks/farm/ranking.h"

namespace slime {

// All that turns stored sites into a result.
struct FarmRules {
    ScoreBy by;
    // As parseMask takes it.
    std::string mask;
    u32 height;
    Ranking ranking;
    SlimeRule rule = SlimeRule();

    Score score() const {
        const DrawnPattern drawn = parseMask(mask);
        return {by, drawn.pattern, {drawn.width, drawn.height}, height};
    }
};

struct FarmQuery {
    // Distinct.
    std::vector<u64> seeds;
    Where where;
    FarmRules rules;
    // Null leaves the choice to the dispatcher.
    const Kernel* kernel = nullptr;

    double sites() const { return double(seeds.size()) * double(where.size()); }
};

}  // namespace slime
