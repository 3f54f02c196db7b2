#include "app/commands/commands.h"
#include "app/options/devices.h"
#include "core/stopwatch.h"
#include "measure/benchmark.h"
#include "measure/findings.h"

namespace slime {

ExitStatus benchmarkCommand(const CommonOptions& options, const std::string& file,
                            const Typed& repeats) {
    constexpr i64 kMaxRepeats = 1'000'000;
    const auto rounds = u32(integerOption("REPEATS", repeats.value_or("5"), 1, kMaxRepeats));
    const Pipeline forced = options.pipeline(false);
    const DrawnPattern drawn = options.drawnPattern();
    const std::vector<Position> positions = options.positionsIn({&file, 1}, kMaxComparedPositions);

    const Stopwatch startUp;
    const Devices devices = openDevices(options, DevicesWanted::oneDevice);
    return runBenchmark(
        *devices.front(),
        {drawn, {positions}, rounds, startUp.ms(), forced, !options.noGraph, options.rule()},
        Output::standard());
}

}  // namespace slime
