// The commands. Each declares its options, turns them into values, and hands those on.
#pragma once

#include <span>
#include <string>

#include "app/console.h"
#include "app/exit_status.h"
#include "app/options/common_grammar.h"

namespace slime {

// The benchmark is what runs when no command is named. `checkFile` may refuse a mistyped command.
void addBenchmark(const Command& program, std::function<void(const Typed& file)> checkFile);

// `words` is the whole command line, for the command that resumes a run.
void addSearchCommands(const Command& program, std::span<const std::string> words);
void addMapCommand(const Command& program);
// As `map` does without options.
ExitStatus openMap();
void addMergeCommand(const Command& program);
void addStatusCommand(const Command& program);
void addSlurmCommand(const Command& program);
void addVerifyCommand(const Command& program);
void addShowCommand(const Command& program);
void addWorldsCommand(const Command& program);
// `info` and `biomes`.
void addWorldCommands(const Command& program);
void addCrackCommand(const Command& program);
void addShippedCommand(const Command& program);
void addValidateCommand(const Command& program);
void addKernelsCommand(const Command& program);
void addGraphCommand(const Command& program);
void addCompareCommand(const Command& program);
// `manual` and `completion`.
void addHelpCommands(const Command& program);

// Parses the words, of which the first is the program, and runs the command that they name. Errors
// are exceptions.
ExitStatus runCommandLine(std::span<const std::string> words);

}  // namespace slime
