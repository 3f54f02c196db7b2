#include <fmt/format.h>

#include <cmath>

#include "app/commands/commands.h"
#include "app/options/shard_option.h"
#include "io/text/messages.h"
#include "io/write/json.h"
#include "io/write/output.h"
#include "run/run_status.h"
#include "tasks/catalog.h"

namespace slime {
namespace {

struct StatusOptions {
    std::string directory;
    Typed shards;
    bool json = false;
};

std::string statusAsText(const StoredRun& stored, const Plan& plan, const RunStatus& status,
                         std::optional<double> busiest) {
    std::string text = fmt::format(
        "query: {}\ndone: {:.1f}% ({} of {}, {} of {})\nmatches: {}\nrate: {} {}s/s for one "
        "worker\n"
        "workers: {}, {} of them active in the last minute\ntime spent: {}\n",
        escapeControls(stored.manifest().describe()), std::floor(1000 * status.share) / 10,
        withCommas(status.units.done), counted(status.units.needed, "unit", "units"),
        withCommas(stored.total().positions), counted(plan.positions, plan.noun, plan.noun + 's'),
        withCommas(stored.total().matches), roughly(status.positionsPerSecond), plan.noun,
        stored.journals().size(), status.activeWorkers, duration(status.workerSeconds));
    if (status.secondsLeft && !status.units.isWhole())
        text += fmt::format("time left: {}\n", duration(*status.secondsLeft));
    if (busiest) text += fmt::format("busiest shard: {:.3f} times the mean\n", *busiest);
    return text;
}

std::string statusAsJson(const StoredRun& stored, const Plan& plan, const RunStatus& status,
                         std::optional<double> busiest) {
    Json json = {{"query", stored.manifest().describe()},
                 {"complete", status.units.isWhole()},
                 {"units", status.units.done},
                 {"units_asked", status.units.needed},
                 {"positions", stored.total().positions},
                 {"positions_asked", plan.positions},
                 {"jobs", stored.total().jobs},
                 {"matches", stored.total().matches},
                 {"positions_per_s", status.positionsPerSecond},
                 {"workers", stored.journals().size()},
                 {"active_workers", status.activeWorkers},
                 {"worker_s", status.workerSeconds},
                 {"left_s", status.secondsLeft.value_or(NAN)}};
    if (busiest) json["busiest_shard"] = *busiest;
    return jsonLine(json);
}

ExitStatus statusCommand(const StatusOptions& asked) {
    const StoredRun stored({&asked.directory, 1});
    printNotes(stored.damageNotes());
    const std::unique_ptr<Plan> plan = planOf(stored.manifest());
    std::optional<double> busiest;
    if (asked.shards)
        busiest = busiestShard(stored, *plan,
                               u32(integerOption("--shards", *asked.shards, 1, kMaxShards)));
    standardOutput().write((asked.json ? statusAsJson : statusAsText)(
        stored, *plan, RunStatus(stored, *plan), busiest));
    return ExitStatus::complete;
}

}  // namespace

void addStatusCommand(const Command& program) {
    const auto asked = std::make_shared<StatusOptions>();
    const Command command = program.addCommand("status", "Show how far a run directory has come");
    command.value("DIR", asked->directory, "", "A run directory, which may be in use")
        .required()
        .isPath();
    command.flag("--json", asked->json, "One JSON object in place of text");
    command.value("--shards", asked->shards, "N",
                  "Also how evenly N shards would have shared the recorded time");
    command.examples({"status census"});
    command.runs([asked] { return statusCommand(*asked); });
}

}  // namespace slime
