#include <stdexcept>

#include "app/commands/commands.h"
#include "app/options/devices.h"
#include "measure/validation.h"
#include "tasks/solve/estimate.h"

namespace slime {
namespace {

ExitStatus validateCommand(const CommonOptions& options, const Typed& file) {
    std::vector<ValidationCase> cases;
    if (file) {
        const DrawnPattern drawn = options.drawnPattern();
        cases.push_back(
            {drawn.text, drawn.pattern, options.positionsIn({&*file, 1}, kMaxComparedPositions)});
    } else if (options.pattern || options.patternFile) {
        throw std::runtime_error("validate takes a pattern only together with a FILE");
    } else {
        cases = builtInCases();
    }
    const Backends backends = openBackends(options, DevicesWanted::everything);
    if (file) {
        backends.front()->prepare(cases.front().pattern, kSlimeArc);
        estimateComparison(*backends.front(), cases.front().pattern, cases.front().positions);
    }
    return runValidation(backends, cases, options.kernelsOr(allKernels()), options.threadCount(),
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
