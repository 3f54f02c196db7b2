#include "tasks/verify/verify.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "io/text/messages.h"
#include "run/direct_sink.h"
#include "tasks/common/recheck.h"
#include "tasks/solve/solve_lister.h"
#include "tasks/solve/solve_task.h"

namespace slime {
namespace {

// Takes the true matches one position after another.
class GapFinder final : public RowSink {
public:
    GapFinder(const ListedRows& listed, size_t pattern, bool asWorlds, Output& lines)
        : asWorlds_(asWorlds), lines_(lines) {
        if (listed.claims.patterns.size() > 1)
            ending_ = " for " + listed.claims.patterns[pattern].text;
        for (size_t row = 0; row < listed.rows; ++row) {
            if (listed.claims.of(row) != pattern) continue;
            const i64 seed = listed.seed(row);
            listed_.emplace_back(listed.at(row).x, listed.at(row).z,
                                 asWorlds ? seed : i64(u64(seed) & kSeedMask));
        }
        std::ranges::sort(listed_);
    }

    void add(const Row& row) override {
        const Position at = positionIn(row);
        if (at != at_) writePosition();
        at_ = at;
        std::vector<i64> forms;
        for (const i64 seed : row.numbers.subspan(2))
            asWorlds_ ? appendRolledWorlds(u64(seed), forms) : forms.push_back(seed);
        for (const i64 form : forms)
            if (!std::ranges::binary_search(listed_, std::tuple(at.x, at.z, form)))
                missing_.push_back(form);
    }

    // Returns how many were missing in all.
    u64 finish() {
        writePosition();
        lines_.flush();
        return count_;
    }

private:
    void writePosition() {
        std::ranges::sort(missing_);
        for (const i64 seed : missing_)
            lines_.add(fmt::format("missing: seed {} at {},{}{}\n", seed, at_.x, at_.z, ending_));
        count_ += missing_.size();
        missing_.clear();
    }

    bool asWorlds_;
    Output& lines_;
    std::string ending_;
    std::vector<std::tuple<i32, i32, i64>> listed_;
    Position at_{};
    std::vector<i64> missing_;
    u64 count_ = 0;
};

}  // namespace

std::string ListedRows::nameOfWorld(size_t row) const {
    return areOfBedrock || list.settingsOf(row).isBedrock ? "Bedrock edition"
                                                          : fmt::format("seed {}", seed(row));
}

std::vector<Position> ListedRows::positionsClaiming(size_t pattern) const {
    if (claims.patterns.size() == 1) return list.positions;
    std::vector<Position> positions;
    for (size_t row = 0; row < rows; ++row)
        if (claims.of(row) == pattern) positions.push_back(at(row));
    return positions;
}

CheckedRows reportWrongRows(const ListedRows& listed, const RowCheck& faultOf, Observer& observer,
                            const Stop& stop, Output& lines) {
    const std::string source = escapeControls(listed.source);
    Progress progress({observer, "verify", double(listed.rows), "rows"});
    u64 wrongRows = 0;
    size_t row = 0;
    for (; row < listed.rows && !stop; ++row) {
        progress.done = double(row);
        const std::optional<std::string> fault = faultOf(row);
        if (!fault) continue;
        lines.add(fmt::format(
            "{}{} at {},{}: {}\n",
            source.empty() ? "" : fmt::format("{}:{}: ", source, listed.list.lines[row]),
            listed.nameOfWorld(row), listed.at(row).x, listed.at(row).z, *fault));
        ++wrongRows;
    }
    lines.flush();
    return {row, wrongRows};
}

Gaps reportMissingSeeds(const ListedRows& listed, size_t pattern, const SolveQuery& query,
                        bool asWorlds, Devices devices, Observer& observer, Stop& stop,
                        Output& lines) {
    SolveTask task(std::move(devices), query);
    const Estimate& estimate = task.estimate();
    if (estimate.matches > kMaxAuditedMatches)
        fail(
            "about {} seeds have the pattern at these positions, and --complete takes at most {}: "
            "compare with `solve --count`",
            roughly(estimate.matches), roughly(kMaxAuditedMatches));
    GapFinder finder(listed, pattern, asWorlds, lines);
    const Outcome outcome =
        DirectSink(finder, true)
            .drive(task.workers(), task.plan().unitsOf({}),
                   {observer, "verify", double(query.where.size()), "positions"}, stop);
    return {finder.finish(), outcome.isComplete};
}

}  // namespace slime
