#include "app/commands/commands.h"
#include "app/options/devices.h"
#include "app/options/farm_options.h"
#include "core/stopwatch.h"

namespace slime {

void addFarmCommand(const Command& program, CommonOptions& options,
                    std::span<const std::string> words) {
    const auto farm = std::make_shared<FarmOptions>();
    const Command command = program.addCommand(
        "farm", "Find the best places for a slime farm in your world, or the best seeds for one");
    farm->addTo(command, options);
    command.examples({"farm --seed 1234 --radius 5000 --blocks",
                      "farm --seed 1234 --world --by chunks --at-least 52", "farm --at 0,0",
                      "farm --hunt --radius 2000 --blocks"});
    command.runs([&options, farm, command, words] {
        RunOptions run = farm->run.parsed(command, words);
        constexpr double kHuntSeconds = 60;
        if (farm->isOpenEnded() && !run.timeLimit) run.timeLimit = kHuntSeconds;
        const Stopwatch reading;
        const std::pair<FarmQuery, std::string> asked = farm->readQuery(options);
        run.readingMs = reading.ms();
        // The CPU is done with so few before a GPU has started.
        constexpr double kFewSites = 1e7;
        const bool isSmall =
            farm->hasSeeds() &&
            asked.first.sites() <=
                (asked.first.where.region() != nullptr ? kFewSites : kFewSites / 1000);
        if (isSmall && options.backend == "auto" && !options.devices && options.kernels.empty())
            options.backend = "cpu";
        return runTask(run, [&] {
            return farm->taskFor(asked)(openDevices(options, DevicesWanted::everyGpu));
        });
    });
}

}  // namespace slime
