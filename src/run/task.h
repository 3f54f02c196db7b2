// What a kind of search supplies, so that it can be forecast, stopped, resumed and shared out.
#pragma once

#include "io/journal/run_directory.h"
#include "io/write/json.h"
#include "run/driver.h"
#include "run/plan.h"

namespace slime {

class Task {
public:
    virtual ~Task() = default;

    virtual const Plan& plan() const = 0;
    virtual Manifest manifest() const = 0;
    // One for each device.
    virtual Workers workers() = 0;

    // Before the units that a directory lacks, for a search that gains by the rows of the others.
    virtual void recall(const StoredRun& /*stored*/) {}

    // Throws if the result would be too long to list.
    virtual void refuseIfTooLong() const {}
    // From a model, and so at once.
    virtual bool mayTakeLong() const = 0;
    // Some milliseconds, of which a thread to report progress would take a good part.
    virtual bool isBrief() const { return false; }
    // For one core, if making the task took a sample that tells more than a model could before.
    virtual double sampledCoreSeconds() const { return 0; }
    // Of a plan that ends early, the part that will probably be searched.
    virtual double expectedShare() const { return 1; }
    // For all of it, from timing a sample.
    virtual double forecastSeconds() = 0;

    // The text of --dry-run.
    virtual std::string describeForecast(double seconds) const = 0;
    // Such as "Searched 3 positions from 2 files for 5x5 on CPU".
    virtual std::string describe(const Tally& done, bool isWhole) const = 0;
    // A note on what to change, if no result can be expected.
    virtual std::string advice() { return ""; }
    // Where a run that has written so much in order has come to, such as " at chunk 3,4".
    virtual std::string describeEnd(const Tally& /*written*/) const { return ""; }
    // For a search whose rows come only at the end. Any thread may call it during the run.
    virtual void listBestSoFar(ResultSink& /*rows*/) {}

    // Work that came before the run and counts as part of it, such as an estimate.
    virtual double preparationMs() const { return 0; }
    virtual void addStatistics(Json& json) const = 0;
};

}  // namespace slime
