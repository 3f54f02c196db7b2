// The back end under test, and short ways to run it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "gpu_device.h"
#include "io/read/pattern_reader.h"
#include "measure/findings.h"

namespace slime::test {

// "cpu" unless TEST_BACKEND says otherwise.
std::string backendName();

Hardware leastHardware();

std::unique_ptr<Backend> makeBackend(u64 firstCapacity = gpu::kDefaultCapacity);
std::unique_ptr<Backend> preparedBackend(const Pattern& pattern, u32 arc = kSlimeArc);

// The back end under test, for a test to change one of its ways.
class WrappedBackend : public Backend {
public:
    DeviceInfo info() const override { return real_->info(); }
    void prepare(const Pattern& pattern, u32 arc) override { real_->prepare(pattern, arc); }
    BatchResult run(const Batch& batch, const Pipeline& pipeline) override {
        return real_->run(batch, pipeline);
    }
    std::vector<Match> searchRedraws(const RedrawBatch& batch) override {
        return real_->searchRedraws(batch);
    }
    std::vector<Job> lastJobs() const override { return real_->lastJobs(); }

private:
    std::unique_ptr<Backend> real_ = makeBackend();
};

std::vector<u64> seedsOf(const BatchResult& result);
std::vector<Position> positionsIn(const std::string& path);

// Seeded, and anywhere in 32 bits.
std::vector<Position> randomPositions(u64 seed, size_t count);

}  // namespace slime::test
