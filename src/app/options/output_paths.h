// Checks on the names of the files that a command is to write.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "app/options/result_options.h"

namespace slime {

// Throws if writing the option's file would replace another that was given, or a part of any run
// directory. `runDirectories` are this command's, which may not exist yet.
void refuseOverOtherFiles(std::string_view option, const std::string& path,
                          std::span<const GivenOption> given,
                          std::span<const std::string> runDirectories);

// The same for --output, with a note if its name promises a format that there is not.
void checkOutputPath(const ResultOptions& result, std::span<const GivenOption> given,
                     std::span<const std::string> runDirectories);

// In lower case, and without the dot.
std::string extensionOf(const std::string& path);

}  // namespace slime
