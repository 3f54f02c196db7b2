#include <fmt/format.h>

#include "app/commands/commands.h"
#include "gpu_device.h"
#include "io/text/messages.h"
#include "io/write/json.h"
#include "io/write/output.h"
#include "measure/kernel_bench.h"

namespace slime {
namespace {

struct KernelsOptions {
    CommonOptions common;
    Typed problem;
    bool json = false;
    bool bench = false;
    bool arguments = false;
};

std::string listingOf(const Kernel& kernel, std::string_view backend, bool asJson) {
    const bool onGpu = backend != "cpu";
    std::string_view supports = kernel.needsRegion() ? "regions" : "files and regions";
    if (kernel.needsCensus()) supports = "a census";
    if (!asJson) {
        std::string parameters;
        if (kernel.segments != 0) parameters = fmt::format("{} segments", kernel.segments);
        if (onGpu) {
            parameters += fmt::format("{}{} an item", parameters.empty() ? "" : ", ",
                                      counted(kernel.warpsPerItem, "warp", "warps"));
        }
        return fmt::format("{:<9}{:<8}{:<18}{:<19}{}\n", backend, nameOf(kernel.stage), kernel.name,
                           supports, parameters.empty() ? "-" : parameters);
    }
    Json parameters = Json::object();
    if (kernel.segments != 0) parameters["segments"] = kernel.segments;
    if (onGpu)
        parameters.update({{"block_threads", kBlockThreads},
                           {"warps_per_item", kernel.warpsPerItem},
                           {"shared_kib", kernel.sharedKiB}});
    Json line = {{"name", kernel.name},
                 {"stage", nameOf(kernel.stage)},
                 {"backend", backend},
                 {"parameters", parameters},
                 {"supports", supports}};
    if (onGpu) line["function"] = kernel.gpuFunction;
    return jsonLine(line);
}

// What this build has, whether or not this machine can run it.
void listKernels(const CommonOptions& options, bool asJson) {
    std::string text = asJson ? ""
                              : fmt::format("{:<9}{:<8}{:<18}{:<19}parameters\n", "backend",
                                            "stage", "name", "supports");
    std::vector<std::string_view> backends = {"cpu"};
    if (!gpu::backendName().empty()) backends.push_back(gpu::backendName());
    std::erase_if(backends,
                  [&](auto name) { return options.backend != "auto" && options.backend != name; });
    if (backends.empty()) fail("this build has no {} kernels", options.backend);
    for (const std::string_view backend : backends) {
        for (const Kernel* kernel : options.forcedOrAllKernels())
            if (kernel->fits(backend == "cpu" ? kAnyCpu : kAnyGpu))
                text += listingOf(*kernel, backend, asJson);
    }
    standardOutput().write(text);
}

void listArguments() {
    if (gpu::kernelTable().empty()) fail("this build has no GPU kernels");
    std::string text;
    for (const gpu::KernelEntry& entry : gpu::kernelTable()) {
        text += entry.name;
        for (const auto [offset, size] : entry.arguments)
            text += fmt::format(" {}+{}", offset, size);
        text += '\n';
    }
    standardOutput().write(text);
}

std::string rowOf(const BenchProblem& problem, const KernelTiming& timing, const DeviceInfo& info,
                  bool asJson) {
    const Kernel& kernel = *timing.kernel;
    const double jobsPerSecond = double(timing.jobs) / timing.ms * 1000;
    const bool isWhole = timing.positions == problem.where.size();
    if (!asJson) {
        return fmt::format("{:<8}{:<8}{:<18}{:>11}{:>11}{:>11.4f}{:>10.2e}  {}{}{}\n", problem.name,
                           nameOf(kernel.stage), kernel.name, timing.positions, timing.jobs,
                           timing.ms, jobsPerSecond, timing.verified ? "ok" : "WRONG",
                           timing.picked ? ", picked" : "", isWhole ? "" : ", a part");
    }
    return jsonLine({{"name", kernel.name},
                     {"stage", nameOf(kernel.stage)},
                     {"backend", info.backend},
                     {"device", info.device},
                     {"problem", problem.name},
                     {"positions", timing.positions},
                     {"whole_problem", isWhole},
                     {"jobs", timing.jobs},
                     {"ms", timing.ms},
                     {"jobs_per_s", jobsPerSecond},
                     {"verified", timing.verified},
                     {"picked", timing.picked}});
}

ExitStatus benchKernels(const CommonOptions& options, const KernelsOptions& asked) {
    Console console;
    const Devices devices =
        Context(options.deviceChoice())
            .devices(DevicesWanted::oneDevice, options.forcedKernels(), console);
    const DeviceInfo info = devices.front()->info();
    std::vector<const Kernel*> kernels = options.forcedOrAllKernels();
    std::erase_if(kernels, [&](const Kernel* kernel) { return !kernel->fits(info.hardware); });

    Output& output = standardOutput();
    if (!asked.json) {
        output.write(fmt::format("{:<8}{:<8}{:<18}{:>11}{:>11}{:>11}{:>10}  result\n", "problem",
                                 "stage", "kernel", "positions", "jobs", "stage ms", "jobs/s"));
    }
    if (asked.problem == "tall" && !info.isGpu()) fail("the problem tall is for a GPU");
    bool allVerified = true;
    for (const BenchProblem& problem : benchProblems(info.isGpu())) {
        if (asked.problem && asked.problem != problem.name) continue;
        timeKernels(*devices.front(), problem, kernels, !options.noGraph,
                    [&](const KernelTiming& timing) {
                        output.write(rowOf(problem, timing, info, asked.json));
                        allVerified &= timing.verified;
                    });
    }
    if (!allVerified) printError("A kernel gave a wrong result: run `pipeline_bench validate`.");
    return allVerified ? ExitStatus::complete : ExitStatus::failed;
}

ExitStatus kernelsCommand(const CommonOptions& options, const KernelsOptions& kernels) {
    if (kernels.bench) return benchKernels(options, kernels);
    kernels.arguments ? listArguments() : listKernels(options, kernels.json);
    return ExitStatus::complete;
}

}  // namespace

void addKernelsCommand(const Command& program) {
    const auto kernels = std::make_shared<KernelsOptions>();
    CommonOptions& options = kernels->common;
    const Command command = program.addCommand("kernels", "List the kernels, or time them all");
    const Option json = command.flag("--json", kernels->json, "JSON Lines in place of a table");
    const Option bench =
        command.flag("--bench", kernels->bench, "Time and verify each on fixed problems");
    command.value("--problem", kernels->problem, "P", "Only this one of them")
        .oneOf({"small", "medium", "large", "tall"})
        .needs(bench);
    command
        .flag("--arguments", kernels->arguments,
              "List each GPU function's arguments, as OFFSET+SIZE")
        .excludes(bench)
        .excludes(json);
    addDeviceOptions(command, options);
    addGraphOption(command, options).needs(bench);
    command.examples({"kernels --bench"});
    command.runs([&options, kernels] { return kernelsCommand(options, *kernels); });
}

}  // namespace slime
