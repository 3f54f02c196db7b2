// `farm --seed`: the best sites in known worlds.
#pragma once

#include <atomic>

#include "tasks/common/device_task.h"
#include "tasks/farm/farm_plan.h"
#include "tasks/farm/farm_query.h"
#include "tasks/farm/score_odds.h"

namespace slime {

// What the workers of one run share.
struct FarmTotals {
    Leaderboard board;
    std::atomic<double> searchMs = 0;
    std::atomic<const Kernel*> lastKernel = nullptr;
};

class FarmTask : public DeviceTask {
public:
    FarmTask(Devices devices, const FarmQuery& query, std::string where = "");

    const Plan& plan() const override { return plan_; }
    Manifest manifest() const override { return manifestOf("farm", query_.rules.ranking.top != 0); }
    void refuseIfTooLong() const override;
    bool mayTakeLong() const override;
    double forecastSeconds() override;
    std::string describeForecast(double seconds) const override;
    std::string describe(const Tally& done, bool isWhole) const override;
    std::string advice() override;
    void listBestSoFar(ResultSink& rows) override {
        listSites(query_.rules, totals_.board.listed(), SeedsShown::searched, rows);
    }
    void addStatistics(Json& json) const override;

protected:
    FarmTask(Devices devices, FarmQuery query, std::string where, StripLayout layout);

    std::unique_ptr<Worker> worker(Device& device) override;
    Manifest manifestOf(std::string task, bool rowsVary) const;
    bool isOutOfReach() const { return query_.rules.ranking.leastScore > tables_->highestScore(); }
    double sitesReaching(u32 score) const {
        return query_.sites() * ScoreOdds(*tables_).shareReaching(score);
    }
    u32 scoreReachedBy(double sites) const {
        return ScoreOdds(*tables_).scoreReachedBy(sites / query_.sites());
    }
    u32 expectedCutoff() const;
    double secondsForBiomes() const;
    double secondsWithoutSample() const;
    const Kernel* expectedKernel() const;

    FarmQuery query_;
    std::unique_ptr<ScoreTables> tables_;
    FarmPlan plan_;
    FarmTotals totals_;
};

}  // namespace slime
