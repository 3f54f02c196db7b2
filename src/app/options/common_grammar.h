// The options that several commands take.
#pragma once

#include "app/options/grammar.h"
#include "app/options/options.h"

namespace slime {

inline void addPatternOptions(const Command& command, CommonOptions& options) {
    const Option pattern =
        command.value("--pattern", options.pattern, "P",
                      "WxH, or rows split by /: # slime, . not slime, ? either (default 5x5)");
    const Option file =
        command.value("--pattern-file", options.patternFile, "F", "The same, one row a line")
            .isPath()
            .excludes(pattern);
    command.value("--text", options.text, "T", "Letters, five chunks tall, as the pattern")
        .excludes(pattern)
        .excludes(file);
    command.value("--margin", options.margin, "N",
                  "Surround the pattern with N chunks that are not slime");
}

inline void addRuleOption(const Command& command, CommonOptions& options) {
    command.value("--slime-seed", options.slimeSeed, "N",
                  "The seed-slime of a Spigot or Paper server (default 987234911)");
}

// --blocks and --columns.
inline void addReaderOptions(const Command& command, CommonOptions& options) {
    command.flag("--blocks", options.blocks, "Coordinates are blocks, not chunks");
    command.value("--columns", options.columns, "X,Z", "The columns of x and z, counted from 1");
}

inline void addGpuOptions(const Command& command, CommonOptions& options) {
    command.value("--backend", options.backend, "B", "auto takes a GPU if there is one (default)")
        .oneOf({"auto", "cpu", "cuda", "hip"});
    command.value("--devices", options.devices, "0,1|all", "Which GPUs to use").isFor(Use::oneRun);
}

inline void addThreadsOption(const Command& command, CommonOptions& options) {
    command.value("--threads", options.threads, "N", "CPU threads (default: all)");
}

inline void addDeviceOptions(const Command& parent, CommonOptions& options) {
    const Command command = parent.under("The device");
    addGpuOptions(command, options);
    addThreadsOption(command, options);
    command.flag("--no-avx512", options.noAvx512, "Keep the CPU to AVX2");
    command.values("--kernel", options.kernels, "NAME",
                   "Force a kernel that `kernels` lists; one for each stage");
}

// Only a run that is repeated has a graph.
inline Option addGraphOption(const Command& command, CommonOptions& options) {
    return command.under("The device")
        .flag("--no-graph", options.noGraph, "Launch directly, and replay no graph");
}

// For the positions of a file, on any device.
inline void addCommonOptions(const Command& command, CommonOptions& options) {
    addPatternOptions(command, options);
    addRuleOption(command, options);
    addReaderOptions(command, options);
    addDeviceOptions(command, options);
}

}  // namespace slime
