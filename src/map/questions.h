// From a page's form to the request that it asks.
#pragma once

#include "map/form.h"

namespace slime::map {

// What a page can show. The command line takes more.
constexpr i64 kMostShownRows = 1000;

struct PageQuestion {
    Request request;
    // Asks the same.
    std::string commandLine;
};

// The field `command` is farm, clusters, solve, worlds or crack.
PageQuestion questionOf(Form& form);

// The field `chunks`, in any form that `crack` reads from a file.
ObservationFile observationsOf(const Form& form);

}  // namespace slime::map
