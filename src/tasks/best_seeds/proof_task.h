// What the searches that try every root at every site have in common.
#pragma once

#include "tasks/best_seeds/root_task.h"

namespace slime {

class ProofTask : public RootTask {
public:
    using RootTask::RootTask;

    void refuseIfTooLong() const final;
    bool mayTakeLong() const final { return modelledSeconds() > 30; }
    std::string describe(const Tally& done, bool isWhole) const final;
    std::string advice() final;

protected:
    double modelledSeconds() const;

    // It searches as many of a site's roots as it has time for, from the richest on, and guesses
    // the cutoff that so many sites would set. That is 0 if it had no time for one.
    u32 expectedCutoff(const RootPlan& plan, Position site, std::span<const u32> roots, u64 sites);
    size_t sampledJobCount() const;
    // For all sites, from the time of some ordinary jobs.
    double forecastFrom(std::span<const RootJob> jobs, u32 cutoff);

private:
    virtual double sitesForPriceOfOne() const = 0;
    // Such as "searched 3% of the seeds".
    virtual std::string describePart(u64 lots) const = 0;
};

}  // namespace slime
