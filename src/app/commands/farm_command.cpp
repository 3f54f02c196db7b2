#include "app/commands/commands.h"
#include "app/options/devices.h"
#include "app/options/farm_options.h"
#include "core/stopwatch.h"
#include "tasks/farm/farm_task.h"

namespace slime {

void addFarmCommand(const Command& program, CommonOptions& options,
                    std::span<const std::string> words) {
    const auto farm = std::make_shared<FarmOptions>();
    const Command command =
        program.addCommand("farm", "Find the best places for a slime farm in your world");
    farm->addTo(command, options);
    command.examples({"farm --seed 1234 --radius 5000 --blocks",
                      "farm --seed 1234 --world --by chunks --at-least 52"});
    command.runs([&options, farm, command, words] {
        RunOptions run = farm->run.parsed(command, words);
        const Stopwatch reading;
        const std::pair<FarmQuery, std::string> asked = farm->readQuery(options);
        run.readingMs = reading.ms();
        // The CPU is done with so few before a GPU has started.
        constexpr double kFewSites = 1e7;
        const bool isSmall = asked.first.sites() <=
                             (asked.first.where.region() != nullptr ? kFewSites : kFewSites / 1000);
        if (isSmall && options.backend == "auto" && !options.devices && options.kernels.empty())
            options.backend = "cpu";
        return runTask(run, [&] {
            return std::make_unique<FarmTask>(openDevices(options, DevicesWanted::everyGpu),
                                              asked.first, asked.second);
        });
    });
}

}  // namespace slime
