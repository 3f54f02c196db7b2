#include "app/commands/commands.h"
#include "app/options/devices.h"
#include "io/text/messages.h"
#include "measure/validation.h"

namespace slime {
namespace {

ExitStatus validateCommand(const CommonOptions& options, const Typed& file) {
    std::vector<ValidationCase> cases;
    if (file) {
        const DrawnPattern drawn = options.drawnPattern();
        cases.push_back({drawn.text, drawn.pattern,
                         options.positionsIn({&*file, 1}, kMaxComparedPositions), options.rule()});
    } else if (options.namesPattern()) {
        fail("validate takes a pattern only together with a FILE");
    } else {
        cases = builtInCases(options.rule());
    }
    const Devices devices = openDevices(options, DevicesWanted::everything);
    if (file) {
        estimateComparison(*devices.front()->solver(cases.front().pattern, cases.front().rule, {}),
                           cases.front().pattern, cases.front().positions);
    }
    return runValidation(devices, cases, options.kernelsOr(allKernels()), options.threadCount(),
                         Output::standard());
}

}  // namespace

void addValidateCommand(const Command& program, CommonOptions& options) {
    const auto file = std::make_shared<Typed>();
    const Command command =
        program.addCommand("validate", "Check every back end against the independent reference");
    command.value("FILE", *file, "", "Positions (default: built-in and planted cases)");
    addCommonOptions(command, options);
    command.examples({"validate data/positions.txt"});
    command.runs([&options, file] { return validateCommand(options, *file); });
}

}  // namespace slime
