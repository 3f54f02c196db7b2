// The program's exit statuses. Scripts rely on them.
#pragma once

#include "math/integers.h"

namespace slime {

enum class ExitStatus : u8 {
    complete = 0,
    failed = 1,
    // Stopped early, with what was found kept.
    incomplete = 3,
};

}  // namespace slime
