// The commands. Each declares its options, turns them into values, and hands those on.
#pragma once

#include <span>
#include <string>

#include "app/options/common_grammar.h"
#include "run/exit_status.h"

namespace slime {

// The benchmark is what runs when no command is named.
ExitStatus benchmarkCommand(const CommonOptions& options, const std::string& file,
                            const Typed& repeats);

// `words` is the whole command line, for the command that resumes a run.
void addSolveCommand(const Command& program, CommonOptions& options,
                     std::span<const std::string> words);
void addFarmCommand(const Command& program, CommonOptions& options,
                    std::span<const std::string> words);
void addMergeCommand(const Command& program);
void addShippedCommand(const Command& program);
void addStatusCommand(const Command& program);
void addSlurmCommand(const Command& program);
void addVerifyCommand(const Command& program, CommonOptions& options);
void addShowCommand(const Command& program, CommonOptions& options);
void addWorldsCommand(const Command& program, CommonOptions& options);
void addCrackCommand(const Command& program, CommonOptions& options);
void addValidateCommand(const Command& program, CommonOptions& options);
void addKernelsCommand(const Command& program, CommonOptions& options);
void addGraphCommand(const Command& program, CommonOptions& options);
void addCompareCommand(const Command& program);

// Parses the words, of which the first is the program, and runs the command that they name. Errors
// are exceptions.
ExitStatus runCommandLine(std::span<const std::string> words);

}  // namespace slime
