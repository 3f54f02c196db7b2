#include "cpu/cpu_device.h"

#include <fmt/format.h>
#include <hwy/targets.h>

#include "cpu/engines.h"
#include "cpu/solve/sieve_roots.h"

namespace slime::cpu {
namespace {

class CpuDevice final : public Device {
public:
    explicit CpuDevice(u32 threads) : pool_(threads) {}

    DeviceInfo info() const override {
        const u32 threads = pool_.size();
        return {
            "cpu",
            fmt::format("CPU, {} thread{}, {}", threads, threads == 1 ? "" : "s", instructionSet()),
            threads};
    }

    std::unique_ptr<SeedSolver> solver(const Pattern& pattern, SlimeRule rule,
                                       const SolverOptions& options) override {
        return makeSolver(pool_, pattern, rule, options);
    }
    std::unique_ptr<RowJoiner> rowJoiner(const Pattern& /*pattern*/, u32 /*arc*/) override {
        return nullptr;
    }
    std::unique_ptr<RedrawFinder> redrawFinder(const Pattern& pattern, SlimeRule rule) override {
        return makeRedrawFinder(pool_, pattern, rule);
    }

private:
    ThreadPool pool_;
};

}  // namespace

std::unique_ptr<Device> makeDevice(u32 threads) { return std::make_unique<CpuDevice>(threads); }

// Highway gives the better x86 targets the lower bits.
void avoidAvx512() { hwy::DisableTargets(HWY_AVX2 - 1); }

}  // namespace slime::cpu
