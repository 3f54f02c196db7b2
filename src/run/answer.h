// How a request ended. Its rows have gone to the observer.
#pragma once

#include <string>
#include <vector>

#include "io/write/json.h"

namespace slime {

// It reads "searched: found, ending.".
struct Summary {
    // Such as "Searched 3 positions for 5x5 on CPU", "24 matches" and "complete".
    std::string searched;
    std::string found;
    std::string ending;
};

struct Answer {
    bool isComplete = true;
    std::optional<Summary> summary = {};
    // Lines that follow it.
    std::vector<std::string> remarks = {};
    // The same request would go on from its run directory.
    bool canResume = false;
    // Of a search.
    Json statistics = {};
    // Of a dry run, as lines of "name: value".
    std::string forecast = {};
};

}  // namespace slime
