// The man page and the shells' completions, from the definitions of the options.
#pragma once

#include "app/options/grammar.h"

namespace slime {

std::string manPage(const CommandHelp& program);

std::string bashCompletion(const CommandHelp& program);
// A file for a folder of its $fpath.
std::string zshCompletion(const CommandHelp& program);
std::string fishCompletion(const CommandHelp& program);

}  // namespace slime
