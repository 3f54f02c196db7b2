// The options that several commands take.
#pragma once

#include "app/options/grammar.h"
#include "app/options/options.h"

namespace slime {

void addPatternOptions(const Command& command, CommonOptions& options);
// --blocks and --columns.
void addReaderOptions(const Command& command, CommonOptions& options);
void addDeviceOptions(const Command& command, CommonOptions& options);
void addKernelOptions(const Command& command, CommonOptions& options);
// All four.
void addCommonOptions(const Command& command, CommonOptions& options);

}  // namespace slime
