// The two options that name one world.
#pragma once

#include "app/options/grammar.h"
#include "app/options/options.h"

namespace slime {

class SeedOption {
public:
    // Returns both, for what excludes them.
    std::array<Option, 2> addTo(const Command& command, const std::string& help);

    explicit operator bool() const { return pasted_ || text_; }
    // Says on stderr which number a text stands for.
    Seed parsed(const RunOptions& run = {}) const;

private:
    Typed pasted_;
    Typed text_;
};

}  // namespace slime
