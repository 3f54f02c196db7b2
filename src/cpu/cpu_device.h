// The CPU as a device. Each engine's file defines the call that makes it.
#pragma once

#include "core/thread_pool.h"
#include "cpu/scan/bedrock_memo.h"
#include "search/device.h"

namespace slime::cpu {

class CpuDevice final : public Device {
public:
    explicit CpuDevice(u32 threads) : pool_(threads) {}

    DeviceInfo info() const override;
    std::unique_ptr<SeedSolver> solver(const Pattern& pattern, SlimeRule rule,
                                       const SolverOptions& options) override;
    std::unique_ptr<RowJoiner> rowJoiner(const Pattern& pattern, u32 arc) override;
    std::unique_ptr<RedrawFinder> redrawFinder(const Pattern& pattern, SlimeRule rule) override;
    std::unique_ptr<WorldScanner> scanner(const Pattern& pattern, SlimeRule rule) override;
    std::unique_ptr<SiteFinder> siteFinder(const ScoreTables& tables, SlimeRule rule) override;
    std::unique_ptr<BestSeedFinder> bestSeedFinder(const ScoreTables& tables,
                                                   SlimeRule rule) override;
    std::unique_ptr<RootRater> rootRater(std::span<const SiteCell> cells, SlimeRule rule) override;
    std::unique_ptr<ClusterFinder> clusterFinder() override;

private:
    ThreadPool pool_;
    BedrockMemo bedrock_;
};

inline std::unique_ptr<Device> makeDevice(u32 threads) {
    return std::make_unique<CpuDevice>(threads);
}

// For the rest of the process.
void avoidAvx512();

}  // namespace slime::cpu
