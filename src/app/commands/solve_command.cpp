#include "app/commands/commands.h"
#include "app/options/devices.h"
#include "app/options/solve_options.h"
#include "core/stopwatch.h"

namespace slime {

void addSolveCommand(const Command& program, CommonOptions& options,
                     std::span<const std::string> words) {
    const auto solve = std::make_shared<SolveOptions>();
    const Command command =
        program.addCommand("solve", "Find a pattern: in your world, or in every seed");
    solve->addTo(command, options);
    command.examples({"solve --seed 1234 --pattern 3x3", "solve --at 51069,419124",
                      "solve --pattern 4x4 --nearest 5 --count",
                      "solve --world --count --run-dir census"});
    command.runs([&options, solve, command, words] {
        RunOptions run = solve->run.parsed(command, words);
        run.endsAtLimit = solve->limit.has_value();
        const Stopwatch reading;
        const TaskMaker makeTask = solve->readTask(options);
        run.readingMs = reading.ms();
        return runTask(run,
                       [&] { return makeTask(openDevices(options, DevicesWanted::everyGpu)); });
    });
}

}  // namespace slime
