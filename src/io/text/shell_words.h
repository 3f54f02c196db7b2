// Text as words for a POSIX shell.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace slime {

// In single quotes unless it is plain.
std::string shellWord(std::string_view text);
std::string shellWords(std::span<const std::string> words);

// Nothing in it means anything to a shell, or to Slurm's reader of directives.
bool isPlainWord(std::string_view text);

}  // namespace slime
