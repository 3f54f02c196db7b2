#include "tasks/hunt/hunt_task.h"

#include "tasks/farm/full_seeds.h"
#include "tasks/hunt/hunt_cutoff.h"

namespace slime {

HuntTask::HuntTask(Devices devices, FarmQuery query, std::string where, Observer& observer)
    : RootTask(std::move(devices), std::move(query), std::move(where)),
      jobs_(query_, *search_.tables, hostThreads()),
      plan_(jobs_.lotCount(), query_.rules) {
    plan_.listingThreads = hostThreads();
    plan_.unsavedRows = [this] { return search_.board.listed(); };
    search_.leastWanted = [this] { return huntCutoff(query_.rules.ranking, search_.board); };
    search_.onNewBest = [this, &observer](const Site& site) {
        if (sinceStart_.ms() < 2000) return;
        const reference::Standing plain =
            Recounter(query_.rules.withoutBiomes()).require(site).standing;
        observer.say("After {}: {} {} in seed {}, at chunk {},{}.",
                     duration(sinceStart_.ms() / 1000), withCommas(site.score), query_.rules.unit(),
                     firstFullSeedWithoutLoss(Recounter(query_.rules), site.seed, plain), site.at.x,
                     site.at.z);
    };
}

std::unique_ptr<Worker> HuntTask::worker(Device& device) {
    if (isOutOfReach()) return idleWorker(plan_);
    return std::make_unique<RootWorker>(device, plan_, search_, jobs_.lotsOn(device),
                                        jobs_.opening());
}

double HuntTask::forecastSeconds() {
    constexpr double kRootsThatALotIsWorth = 5000;
    return double(plan_.positions) * kRootsThatALotIsWorth * secondsPerRoot(search_) /
           firstDevice().info().worthInCores / deviceCount();
}

std::string HuntTask::describe(const Tally& done, bool /*isWhole*/) const {
    if (done.jobs == 0) return "Hunted among " + describeSites();
    return fmt::format("Hunted through {} seeds among {}",
                       roughly(double(done.jobs) * kMiddleCount * kTopCount), describeSites());
}

}  // namespace slime
