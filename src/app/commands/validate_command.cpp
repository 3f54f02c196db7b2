#include "api/checks.h"
#include "app/commands/commands.h"
#include "io/text/messages.h"
#include "measure/validation.h"

namespace slime {
namespace {

struct ValidateOptions {
    CommonOptions common;
    Typed file;
};

ExitStatus validateCommand(const CommonOptions& options, const Typed& file) {
    std::vector<ValidationCase> cases;
    if (file) {
        const DrawnPattern drawn = options.drawnPattern();
        requireSlimeCell(drawn);
        cases.push_back({drawn.text, drawn.pattern,
                         options.positionsIn({&*file, 1}, kMaxComparedPositions), options.rule()});
    } else if (options.namesPattern()) {
        fail("validate takes a pattern only together with a FILE");
    } else {
        cases = builtInCases(options.rule());
    }
    Console console;
    Context context(options.deviceChoice());
    const Devices devices =
        context.devices(DevicesWanted::everything, options.forcedKernels(), console);
    if (file) {
        estimateComparison(*devices.front()->solver(cases.front().pattern, cases.front().rule, {}),
                           cases.front().pattern, cases.front().positions);
    }
    const bool allAgree = runValidation(devices, cases, options.forcedOrAllKernels(),
                                        context.threads(), standardOutput(), console);
    return allAgree ? ExitStatus::complete : ExitStatus::failed;
}

}  // namespace

void addValidateCommand(const Command& program) {
    const auto asked = std::make_shared<ValidateOptions>();
    const Command command =
        program.addCommand("validate", "Check every back end against the independent reference");
    command.value("FILE", asked->file, "", "Positions (default: built-in and planted cases)")
        .isPath();
    addCommonOptions(command, asked->common);
    command.examples({"validate data/positions.txt"});
    command.runs([asked] { return validateCommand(asked->common, asked->file); });
}

}  // namespace slime
