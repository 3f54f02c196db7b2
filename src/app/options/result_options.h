// The options that say how `solve` and `merge` print a result.
#pragma once

#include "app/options/grammar.h"
#include "app/options/options.h"
#include "run/destination.h"

namespace slime {

struct TypedResultOptions {
    Typed format;
    Typed output;
    bool force = false;
    bool worlds = false;

    ResultOptions parsed() const;
};

void addResultOptions(const Command& command, TypedResultOptions& options);

}  // namespace slime
