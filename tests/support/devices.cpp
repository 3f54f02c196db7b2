#include "support/devices.h"

#include <cstdlib>
#include <random>

#include "cpu/cpu_device.h"
#include "io/read/position_reader.h"
#include "platform/process.h"

namespace slime::test {
namespace {

template <class Engine>
struct Altered : Engine {
    Altered(std::unique_ptr<Engine> engine, const Alterations& changes)
        : real(std::move(engine)), alterations(changes) {}

    std::unique_ptr<Engine> real;
    const Alterations& alterations;
};

struct AlteredSolver final : Altered<SeedSolver> {
    using Altered::Altered;

    BatchResult run(const Batch& batch, const BatchOptions& options) override {
        BatchResult result = real->run(batch, options);
        alterations.afterSolving(options, result);
        return result;
    }
};

struct AlteredJoiner final : Altered<RowJoiner> {
    using Altered::Altered;

    BatchResult run(std::span<const Column> columns, Goal goal, u64 budget) override {
        BatchResult result = real->run(columns, goal, budget);
        alterations.afterJoining(result);
        return result;
    }
};

struct AlteredRedrawFinder final : Altered<RedrawFinder> {
    using Altered::Altered;

    std::vector<Match> run(const RedrawBatch& batch) override {
        std::vector<Match> matches = real->run(batch);
        alterations.afterRedraws(batch, matches);
        return matches;
    }
};

struct AlteredScanner final : Altered<WorldScanner> {
    using Altered::Altered;

    ScanResult run(const ScanBatch& batch) override {
        ScanResult result = real->run(batch);
        alterations.afterScanning(result);
        return result;
    }
};

struct AlteredSiteFinder final : Altered<SiteFinder> {
    using Altered::Altered;

    FarmResult run(const FarmBatch& batch) override {
        FarmResult result = real->run(batch);
        alterations.afterFarming(result);
        return result;
    }
};

struct AlteredSeedFinder final : Altered<BestSeedFinder> {
    using Altered::Altered;

    SeedResult run(const SeedBatch& batch) override {
        SeedResult result = real->run(batch);
        alterations.afterSeeds(result);
        return result;
    }
};

class AlteredDevice final : public Device {
public:
    explicit AlteredDevice(Alterations alterations) : alterations_(std::move(alterations)) {}

    DeviceInfo info() const override {
        DeviceInfo info = real_->info();
        info.secondsBetweenChecks = alterations_.isAlwaysChecked ? 0 : 1e9;
        return info;
    }
    std::unique_ptr<SeedSolver> solver(const Pattern& pattern, SlimeRule rule,
                                       const SolverOptions& options) override {
        return std::make_unique<AlteredSolver>(real_->solver(pattern, rule, options), alterations_);
    }
    std::unique_ptr<RowJoiner> rowJoiner(const Pattern& pattern, u32 arc) override {
        return std::make_unique<AlteredJoiner>(real_->rowJoiner(pattern, arc), alterations_);
    }
    std::unique_ptr<RedrawFinder> redrawFinder(const Pattern& pattern, SlimeRule rule) override {
        return std::make_unique<AlteredRedrawFinder>(real_->redrawFinder(pattern, rule),
                                                     alterations_);
    }
    std::unique_ptr<WorldScanner> scanner(const Pattern& pattern, SlimeRule rule) override {
        return std::make_unique<AlteredScanner>(real_->scanner(pattern, rule), alterations_);
    }
    std::unique_ptr<SiteFinder> siteFinder(const ScoreTables& tables, SlimeRule rule) override {
        return std::make_unique<AlteredSiteFinder>(real_->siteFinder(tables, rule), alterations_);
    }
    std::unique_ptr<BestSeedFinder> bestSeedFinder(const ScoreTables& tables,
                                                   SlimeRule rule) override {
        return std::make_unique<AlteredSeedFinder>(real_->bestSeedFinder(tables, rule),
                                                   alterations_);
    }
    std::unique_ptr<RootRater> rootRater(std::span<const SiteCell> cells, SlimeRule rule) override {
        return real_->rootRater(cells, rule);
    }
    std::unique_ptr<ClusterFinder> clusterFinder() override { return real_->clusterFinder(); }

private:
    Alterations alterations_;
    std::unique_ptr<Device> real_ = makeDevice();
};

}  // namespace

std::string backendName() {
    const char* name = std::getenv("TEST_BACKEND");
    return name == nullptr ? "cpu" : name;
}

Hardware leastHardware() { return backendName() == "cpu" ? kAnyCpu : kAnyGpu; }

std::unique_ptr<Device> makeDevice(u64 firstCapacity) {
    return backendName() == "cpu" ? cpu::makeDevice(usableCores())
                                  : gpu::makeDevice(0, firstCapacity);
}

Devices only(std::unique_ptr<Device> device) {
    Devices devices;
    devices.push_back(std::move(device));
    return devices;
}

Devices alteredDevice(Alterations alterations) {
    return only(std::make_unique<AlteredDevice>(std::move(alterations)));
}

std::vector<u64> seedsOf(const BatchResult& result) {
    std::vector<u64> seeds;
    seeds.reserve(result.hits.size());
    for (const Hit& hit : result.hits) seeds.push_back(hit.seed);
    return seeds;
}

std::vector<Position> positionsIn(const std::string& path) {
    PositionList list;
    readPositions(path, {}, list);
    return list.positions;
}

std::vector<Position> randomPositions(u64 seed, size_t count) {
    std::mt19937_64 random(seed);
    std::vector<Position> positions(count);
    for (Position& position : positions) position = {i32(random()), i32(random())};
    return positions;
}

std::vector<Position> unevenClasses(size_t count) {
    std::vector<Position> positions = randomPositions(count, count);
    for (size_t i = 1; i < count; i += 7)
        positions[i] = {addWrapping(positions[i / 2].x, 65'536), positions[i / 2].z};
    for (size_t i = 0; i < count; i += 29) positions[i] = {51'069, 419'124 + i32(i % 5) * 131'072};
    return positions;
}

}  // namespace slime::test
