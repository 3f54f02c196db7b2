// The device under test, and short ways to run it.
#pragma once

#include <functional>
#include <string>

#include "gpu_device.h"
#include "io/read/pattern_reader.h"
#include "measure/findings.h"

namespace slime::test {

// "cpu" unless TEST_BACKEND says otherwise.
std::string backendName();

Hardware leastHardware();

std::unique_ptr<Device> makeDevice(u64 firstCapacity = gpu::kDefaultCapacity);
Devices only(std::unique_ptr<Device> device);

// A solver that takes any batch and lists its jobs, with a device of its own.
class TestSolver {
public:
    explicit TestSolver(const Pattern& pattern, u32 arc = kSlimeArc, SlimeRule rule = SlimeRule(),
                        std::unique_ptr<Device> own = makeDevice())
        : device(std::move(own)),
          solver_(device->solver(pattern, rule,
                                 {.arc = arc, .takesColumns = true, .listsJobs = true})) {}

    BatchResult run(const Batch& batch, const BatchOptions& options = {}) const {
        return solver_->run(batch, options);
    }

    std::unique_ptr<Device> device;

private:
    std::unique_ptr<SeedSolver> solver_;
};

// What a test changes in the ways of the device under test.
struct Alterations {
    std::function<void(const BatchOptions&, BatchResult&)> afterSolving = [](auto&, auto&) {};
    std::function<void(BatchResult&)> afterJoining = [](auto&) {};
    std::function<void(const RedrawBatch&, std::vector<Match>&)> afterRedraws = [](auto&, auto&) {};
    std::function<void(ScanResult&)> afterScanning = [](auto&) {};
    std::function<void(FarmResult&)> afterFarming = [](auto&) {};
    std::function<void(SeedResult&)> afterSeeds = [](auto&) {};
    // It solves known cases after every batch.
    bool isAlwaysChecked = false;
};

Devices alteredDevice(Alterations alterations);

std::vector<u64> seedsOf(const BatchResult& result);
std::vector<Position> positionsIn(const std::string& path);

// Seeded, and anywhere in 32 bits.
std::vector<Position> randomPositions(u64 seed, size_t count);
// So many such positions, among which some classes have a few members, and that of a 5x5 has many.
std::vector<Position> unevenClasses(size_t count);

}  // namespace slime::test
