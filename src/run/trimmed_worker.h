// For a plan that ends early. It skips the units that the matches in a run directory have made
// needless, whichever run or shard found them.
#pragma once

#include "core/stopwatch.h"
#include "io/journal/run_directory.h"
#include "run/driver.h"
#include "run/plan.h"

namespace slime {

class TrimmedWorker final : public Worker {
public:
    TrimmedWorker(std::unique_ptr<Worker> worker, const Plan& plan, std::string directory)
        : worker_(std::move(worker)),
          plan_(plan),
          directory_(std::move(directory)),
          needed_(plan.units) {}

    size_t unitsWanted() const override { return worker_->unitsWanted(); }

    // The units ascend.
    bool run(std::span<const u32> units, Outbox& outbox, Stop& stop) override {
        if (sinceReading_.ms() > msBetween_) {
            sinceReading_.lapMs();
            needed_ = plan_.unitsNeeded(StoredRun({&directory_, 1}));
            msBetween_ = std::max(msBetween_, 20 * sinceReading_.lapMs());
        }
        const std::span<const u32> needed(units.begin(), std::ranges::lower_bound(units, needed_));
        return needed.empty() || worker_->run(needed, outbox, stop);
    }

private:
    std::unique_ptr<Worker> worker_;
    const Plan& plan_;
    std::string directory_;
    u32 needed_;
    Stopwatch sinceReading_;
    double msBetween_ = 2000;
};

}  // namespace slime
