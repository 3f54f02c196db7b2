// A CPU or a GPU. It holds no query, and makes an *engine* for each kind of search. An engine owns
// its tables, and must not outlive its device. A device's engines serve one thread at a time.
#pragma once

#include <memory>
#include <string>

#include "search/best_seeds/engines.h"
#include "search/census/engines.h"
#include "search/clusters/cluster_finder.h"
#include "search/farm/site_finder.h"
#include "search/scan/world_scanner.h"
#include "search/solve/seed_solver.h"

namespace slime {

struct DeviceInfo {
    std::string backend;
    std::string device;
    // A cautious guess at its speed in CPU cores, for use until something has been timed.
    u32 worthInCores;
    Hardware hardware = kAnyCpu;
    u32 gpuNumber = 0;
    // A long run has it solve known cases this often.
    double secondsBetweenChecks = 30;

    bool isGpu() const { return hardware.isGpu; }
};

class Device {
public:
    virtual ~Device() = default;

    virtual DeviceInfo info() const = 0;

    virtual std::unique_ptr<SeedSolver> solver(const Pattern& pattern, SlimeRule rule,
                                               const SolverOptions& options) = 0;
    // Only where canJoinRows() says so.
    virtual std::unique_ptr<RowJoiner> rowJoiner(const Pattern& pattern, u32 arc) = 0;
    virtual std::unique_ptr<RedrawFinder> redrawFinder(const Pattern& pattern, SlimeRule rule) = 0;
    virtual std::unique_ptr<WorldScanner> scanner(const Pattern& pattern, SlimeRule rule) = 0;
    // The tables must outlive these two.
    virtual std::unique_ptr<SiteFinder> siteFinder(const ScoreTables& tables, SlimeRule rule) = 0;
    virtual std::unique_ptr<BestSeedFinder> bestSeedFinder(const ScoreTables& tables,
                                                           SlimeRule rule) = 0;
    virtual std::unique_ptr<RootRater> rootRater(std::span<const SiteCell> cells,
                                                 SlimeRule rule) = 0;
    virtual std::unique_ptr<ClusterFinder> clusterFinder() = 0;
};

using Devices = std::vector<std::shared_ptr<Device>>;

}  // namespace slime
