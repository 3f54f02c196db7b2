#include "app/commands/commands.h"
#include "app/manual.h"

namespace slime {

void addHelpCommands(const Command& program) {
    const Command manual = program.addCommand("manual", "Print the man page");
    manual.examples({"manual | man -l -"});
    manual.runs([program] {
        standardOutput().write(manPage(program.help()));
        return ExitStatus::complete;
    });

    const auto shell = std::make_shared<std::string>();
    const Command completion = program.addCommand(
        "completion", "Print a script with which a shell completes commands and options");
    completion.value("SHELL", *shell, "", "Which shell").oneOf({"bash", "zsh", "fish"}).required();
    completion.examples(
        {"completion bash >>~/.bashrc", "completion zsh >$fpath[1]/_pipeline_bench"});
    completion.runs([program, shell] {
        auto* script = bashCompletion;
        if (*shell == "zsh") script = zshCompletion;
        if (*shell == "fish") script = fishCompletion;
        standardOutput().write(script(program.help()));
        return ExitStatus::complete;
    });
}

}  // namespace slime
