#include "support/devices.h"

#include <cstdlib>
#include <random>

#include "core/thread_pool.h"
#include "cpu/cpu_device.h"
#include "io/read/position_reader.h"

namespace slime::test {

std::string backendName() {
    const char* name = std::getenv("TEST_BACKEND");
    return name == nullptr ? "cpu" : name;
}

Hardware leastHardware() { return backendName() == "cpu" ? kAnyCpu : kAnyGpu; }

std::unique_ptr<Backend> makeBackend(u64 firstCapacity) {
    return backendName() == "cpu" ? cpu::makeBackend(usableCores())
                                  : gpu::makeBackend(0, firstCapacity);
}

std::unique_ptr<Backend> preparedBackend(const Pattern& pattern, u32 arc) {
    std::unique_ptr<Backend> backend = makeBackend();
    backend->prepare(pattern, arc);
    return backend;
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

}  // namespace slime::test
