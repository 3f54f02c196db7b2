// What the exact search of all seeds for a farm and the hunt have in common.
#pragma once

#include "tasks/best_seeds/root_worker.h"
#include "tasks/common/device_task.h"
#include "tasks/common/where_identity.h"
#include "tasks/farm/farm_query.h"

namespace slime {

constexpr u64 kMostSitesOfAllSeeds = 1'000'000;

class RootTask : public DeviceTask {
public:
    RootTask(Devices devices, FarmQuery query, std::string where)
        : DeviceTask(std::move(devices),
                     {.pattern = "", .patternName = "", .where = std::move(where), .remedy = ""}),
          query_(std::move(query)),
          search_(query_.rules, query_.kernel) {}

    void listBestSoFar(ResultSink& rows) final {
        listSites(query_.rules, search_.board.listed(), SeedsShown::firstFull, rows);
    }

    void addStatistics(Json& json) const final {
        json.update({{"backend", firstDevice().info().backend},
                     {"device", deviceName()},
                     {"kernel", search_.kernel->name},
                     {"search_ms", search_.searchMs.load()},
                     {"sites", query_.where.size()}});
    }

protected:
    Manifest manifestOf(std::string task, std::string_view manner) const {
        const std::string where = identityOf(query_.where);
        Manifest manifest;
        manifest.add("task", std::move(task)).add("where", where);
        manifest.add("query", fmt::format("{} in {}, {}", query_.rules.describe(), where, manner));
        query_.rules.addTo(manifest);
        return manifest.add("rows_vary", true)
            .add("positions", plan().positions)
            .add("units", plan().units);
    }

    void refuseOverMostSites(std::string_view more) const {
        if (query_.where.size() <= kMostSitesOfAllSeeds) return;
        fail("that is {} sites, and all seeds are searched at up to {}{}",
             withCommas(query_.where.size()), withCommas(kMostSitesOfAllSeeds), more);
    }

    bool isOutOfReach() const { return query_.rules.ranking.leastScore > search_.highestScore; }

    std::string describeSites() const {
        return fmt::format("{} {}, for {} on {}", counted(query_.where.size(), "site", "sites"),
                           wording_.where, query_.rules.describe(), deviceName());
    }

    std::string describeForecast(double seconds) const final {
        return fmt::format("sites: {}\nparts: {}\nexpected time: {}\nkernel: {}\ndevice: {}\n",
                           query_.where.size(), plan().positions, duration(seconds),
                           search_.kernel->name, deviceName());
    }

    FarmQuery query_;
    RootSearch search_;
};

}  // namespace slime
