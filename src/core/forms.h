// The ways in which a pattern may be turned or flipped. Most searches have just one *form*.
#pragma once

#include <limits>
#include <string>

#include "core/pattern.h"
#include "core/position.h"

namespace slime {

struct Form {
    Pattern pattern;
    // Its rows, joined by /.
    std::string name = {};
    // Forms differ in size, so each has its own last position inside the world border.
    Position last = {std::numeric_limits<i32>::max(), std::numeric_limits<i32>::max()};

    bool mayLieAt(Position at) const { return at.x <= last.x && at.z <= last.z; }
};

// With several forms, a seed carries the number of its form in this many low bits.
constexpr u32 formBits(size_t forms) { return forms > 1 ? 3 : 0; }

struct Forms {
    static constexpr u32 kMost = 8;

    // NOLINTNEXTLINE(google-explicit-constructor)
    Forms(Pattern only) : all({{std::move(only)}}) {}
    explicit Forms(std::vector<Form> forms) : all(std::move(forms)) {}

    // They all have as many cells of each kind as this one.
    const Pattern& first() const { return all.front().pattern; }
    u32 count() const { return u32(all.size()); }

    // At one position, if chunks were independent.
    double chanceInOneWorld() const {
        double chance = count();
        for (size_t cell = 0; cell < first().cells().size(); ++cell)
            chance *= cell < first().slime().size() ? 0.1 : 0.9;
        return chance;
    }

    u64 tagged(u64 seed, u32 form) const { return seed << formBits(count()) | form; }
    std::pair<u64, u32> untagged(u64 seed) const {
        return {seed >> formBits(count()), u32(seed) & ((1U << formBits(count())) - 1)};
    }

    // Empty unless results name their form.
    std::vector<std::string> names() const {
        std::vector<std::string> given;
        for (const Form& form : all)
            if (!form.name.empty()) given.push_back(form.name);
        return given;
    }

    // In the byte order of their names.
    std::vector<Form> all;
};

}  // namespace slime
