// Gathers short lines into few writes.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "io/write/output.h"
#include "math/integers.h"

namespace slime {

class LineBatch {
public:
    explicit LineBatch(std::function<void(std::string_view)> write) : write_(std::move(write)) {}
    explicit LineBatch(const Output& output)
        : LineBatch([output](std::string_view text) { output.write(text); }) {}

    void add(std::string_view line) {
        (text_ += line) += '\n';
        if (text_.size() >= size_t{1} << 16) flush();
    }

    // Not left to the destructor, since a write may throw.
    void flush() {
        write_(text_);
        text_.clear();
    }

private:
    std::function<void(std::string_view)> write_;
    std::string text_;
};

// One a line.
inline void writeSeeds(std::span<const i64> seeds, const Output& output) {
    LineBatch lines(output);
    for (const i64 seed : seeds) lines.add(std::to_string(seed));
    lines.flush();
}

}  // namespace slime
