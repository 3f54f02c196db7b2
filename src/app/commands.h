// The commands: each turns its options into values, and hands them to src/run.
#pragma once

#include "app/options.h"
#include "app/where_options.h"
#include "run/exit_status.h"

namespace slime {

struct SolveOptions {
    WhereOptions where;
    Typed format;
    Typed output;
    Typed stats;
    Typed limit;
    bool force = false;
    bool count = false;
    bool dryRun = false;
};

struct KernelsOptions {
    Typed problem;
    bool json = false;
    bool bench = false;
};

struct GraphOptions {
    Typed kernels;
    Typed iterations;
    Typed syncInterval;
    Typed arraySize;
    Typed progressInterval;
};

ExitStatus kernelsCommand(const CommonOptions& options, const KernelsOptions& kernels);
ExitStatus graphCommand(CommonOptions options, const GraphOptions& graph);
// One file or two.
ExitStatus compareCommand(std::span<const std::string> files);
ExitStatus solveCommand(const CommonOptions& options, const SolveOptions& solve);
ExitStatus benchmarkCommand(const CommonOptions& options, const std::string& file,
                            const Typed& repeats);
ExitStatus validateCommand(const CommonOptions& options, const Typed& file);

}  // namespace slime
