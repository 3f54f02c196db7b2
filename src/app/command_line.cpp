// The command line as a whole.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>

#include "app/commands/commands.h"
#include "io/text/messages.h"
#include "platform/process.h"

namespace slime {
namespace {

// The first argument is the benchmark's file unless it is a command, so a typo could be either.
void refuseUnknownCommand(const Grammar& grammar, const std::string& word) {
    std::error_code ignored;
    if (word.find_first_of("./-") != std::string::npos || std::filesystem::exists(word, ignored))
        return;
    fail("{} is neither a command ({}) nor a file", quote(word),
         fmt::join(grammar.commandNames(), ", "));
}

// The benchmark's options may also stand before a command.
void noteIdleOptions(const Command& program, const Command& command) {
    const std::vector<GivenOption> later = command.givenHere();
    for (const GivenOption& early : program.givenHere()) {
        const auto again = std::ranges::find(later, early.name, &GivenOption::name);
        if (!command.takes(early.name))
            note("Note: {} has no effect on `{}`.", early.name, command.name());
        else if (again != later.end() && again->value != early.value)
            note("Note: {} is given twice, and the one after `{}` counts.", early.name,
                 command.name());
    }
}

void explainTerminal() {
    noteTable(
        "This program runs in a terminal. Right-click in its folder, choose Open in Terminal, and "
        "type:\n\n"
        "    .\\pipeline_bench farm --seed YOUR-SEED --format table\n\n"
        "Press Enter to close this window.\n");
    static_cast<void>(std::getchar());
}

void addCommands(const Command& program, CommonOptions& options,
                 std::span<const std::string> words) {
    addFarmCommand(program, options, words);
    addSolveCommand(program, options, words);
    addMergeCommand(program);
    addStatusCommand(program);
    addSlurmCommand(program);
    addVerifyCommand(program, options);
    addShowCommand(program, options);
    addWorldsCommand(program, options);
    addCrackCommand(program, options);
    addShippedCommand(program);
    addValidateCommand(program, options);
    addKernelsCommand(program, options);
    addGraphCommand(program, options);
    addCompareCommand(program);
}

}  // namespace

ExitStatus runCommandLine(std::span<const std::string> words) {
    const std::span<const std::string> arguments = words.subspan(std::min<size_t>(1, words.size()));
    const Grammar grammar(
        "Finds slime farms and patterns of slime chunks: in your Minecraft world, or in every "
        "seed.\n"
        "Without a command, it times four pipeline modes on FILE and proves that they agree.");
    const Command program = grammar.root();
    CommonOptions options;
    Typed file;
    Typed repeats;
    program.value("FILE", file, "", "Positions: x z pairs, in chunks");
    program.value("REPEATS", repeats, "", "Timed rounds (default 5)");
    addCommonOptions(program, options);
    addCommands(program, options, words);
    program.examples({"data/positions.txt 5"});
    program.runs([&] {
        if (!file && hasWindowOfItsOwn()) explainTerminal();
        if (!file) fail("give a FILE of positions, or a command (see --help)");
        refuseUnknownCommand(grammar, *file);
        return benchmarkCommand(options, *file, repeats);
    });

    Command::Action action;
    try {
        action = grammar.parse(arguments);
    } catch (const UsageError&) {
        if (!arguments.empty() && !grammar.namedCommand())
            refuseUnknownCommand(grammar, arguments.front());
        throw;
    }
    if (const std::optional<Command> command = grammar.namedCommand()) {
        if (file) fail("the command must come before {}", quote(*file));
        noteIdleOptions(program, *command);
    }
    return action();
}

}  // namespace slime
