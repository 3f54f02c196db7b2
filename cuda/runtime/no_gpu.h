// The error for no GPU or no driver at all, as opposed to one that fails.
#pragma once

#include <stdexcept>

namespace slime::gpu {

struct NoGpu : std::runtime_error {
    using std::runtime_error::runtime_error;
};

}  // namespace slime::gpu
