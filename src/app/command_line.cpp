// The command line as a whole.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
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

// Whatever stands before a command's name has been read as the benchmark's.
void refuseEarlyArguments(const Command& program, const Command& command) {
    for (const GivenOption& early : program.given()) {
        if (early.name.empty())
            fail("the command must come before {}", quote(early.value.value_or("")));
        fail("{} must come after the command's name, `{}`", early.name, command.name());
    }
}

void addCommands(const Command& program, std::span<const std::string> words) {
    addMapCommand(program);
    addSearchCommands(program, words);
    for (const auto add : {addMergeCommand, addStatusCommand, addSlurmCommand, addVerifyCommand,
                           addShowCommand, addWorldsCommand, addWorldCommands, addCrackCommand,
                           addShippedCommand, addValidateCommand, addKernelsCommand,
                           addGraphCommand, addCompareCommand, addHelpCommands})
        add(program);
}

}  // namespace

ExitStatus runCommandLine(std::span<const std::string> words) {
    const std::span<const std::string> arguments = words.subspan(std::min<size_t>(1, words.size()));
    if (arguments.empty() && hasWindowOfItsOwn()) return openMap();
    const Grammar grammar(
        "Finds slime farms and patterns of slime chunks in Minecraft Java and Bedrock: in your "
        "world,\nor in every seed.\n"
        "Without a command, it times four pipeline modes on FILE and proves that they agree.");
    const Command program = grammar.root();
    addBenchmark(program, [&](const Typed& file) {
        if (!file) fail("give a FILE of positions, or a command such as `map` (see --help)");
        refuseUnknownCommand(grammar, *file);
    });
    addCommands(program, words);

    Command::Action action;
    try {
        action = grammar.parse(arguments);
    } catch (const UsageError&) {
        if (!arguments.empty() && !grammar.namedCommand())
            refuseUnknownCommand(grammar, arguments.front());
        throw;
    }
    if (const std::optional<Command> command = grammar.namedCommand())
        refuseEarlyArguments(program, *command);
    return action();
}

}  // namespace slime
