// Ends each unit of a search that is known to find nothing.
#pragma once

#include "run/driver.h"

namespace slime {

class IdleWorker final : public Worker {
public:
    explicit IdleWorker(std::function<Tally(u32 unit)> tallyOf) : tallyOf_(std::move(tallyOf)) {}

    size_t unitsWanted() const override { return 4096; }

    bool run(std::span<const u32> units, Outbox& outbox, Stop& /*stop*/) override {
        outbox.post(0, 0, [this, units](UnitSink& sink) {
            for (const u32 unit : units) sink.endUnit(unit, tallyOf_(unit));
        });
        return true;
    }

private:
    std::function<Tally(u32 unit)> tallyOf_;
};

}  // namespace slime
