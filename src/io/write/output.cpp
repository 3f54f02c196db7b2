#include "io/write/output.h"

#include <utility>

#include "io/text/messages.h"

namespace slime {

Output& Output::standard() {
    static Output output(File::standardOutput());
    return output;
}

void Output::flush() {
    if (!unwritten_.empty() && !std::exchange(hasFailed_, true)) {
        if (isTerminal_) clearStatus();
        file_.write(unwritten_);
        hasFailed_ = false;
    }
    unwritten_.clear();
}

void writeSeeds(std::span<const i64> seeds, Output& output) {
    for (const i64 seed : seeds) output.add(std::to_string(seed) + '\n');
    output.flush();
}

}  // namespace slime
