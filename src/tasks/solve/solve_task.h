// One `solve`, from the point at which all of its input has been read.
#pragma once

#include "app/options/devices.h"
#include "app/options/solve_options.h"
#include "core/stopwatch.h"
#include "io/write/json_writer.h"
#include "tasks/solve/collector.h"
#include "tasks/solve/estimate.h"
#include "tasks/solve/solve_plan.h"

namespace slime {

// Throws if --kernel names one that cannot take the query.
void refuseUnfitKernels(const CommonOptions& options, const SolveOptions& solve,
                        const Pattern& pattern, const Where& where);

class Solving {
public:
    Solving(const CommonOptions& options, const SolveOptions& solve, const DrawnPattern& drawn,
            const NamedWhere& named);

    const Plan& plan() const { return plan_; }
    size_t workerCount() const { return backends_.size(); }

    void printForecast(double share);
    void refuseTooManyMatches() const;
    // Says how long this share of the work will take, if that is long.
    void announce(double share);

    Totals search(RowSink& rows, const std::atomic<bool>& stop);
    // With a sink for each worker.
    Totals searchUnits(std::span<const u32> units, std::span<UnitSink* const> sinks,
                       const std::atomic<bool>& stop);

    JsonObject statistics(const Totals& totals, double readingMs) const;
    // `found` is such as "24 matches in seeds.csv".
    std::string summary(const Totals& totals, std::string_view found) const;

private:
    bool listsTooMuch() const;
    double forecast();
    const Pipeline& kernels() const { return query_.joinsRows ? kRowJoin : query_.pipeline; }
    std::string deviceName() const;
    std::string whyIncomplete(const Totals& totals) const;

    const SolveOptions& solve_;
    const DrawnPattern& drawn_;
    const NamedWhere& named_;
    Plan plan_;
    SolveQuery query_;
    Backends backends_;
    Estimate estimate_{};
    Stopwatch watch_;
    double searchMs_ = 0;
};

}  // namespace slime
