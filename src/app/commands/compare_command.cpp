#include <stdexcept>

#include "app/commands/commands.h"
#include "io/text/messages.h"
#include "io/write/output.h"
#include "measure/comparison.h"

namespace slime {
namespace {

ExitStatus compareCommand(std::span<const std::string> files) {
    std::vector<BenchmarkRecord> records;
    for (const std::string& file : files) records.push_back(readBenchmarkRecord(file));
    for (const BenchmarkRecord& record : records) printNotes(record.notes);
    const BenchmarkRecord& a = records.front();
    const BenchmarkRecord& b = records.back();
    standardOutput().write(records.size() == 1 ? tableOf(a) : tableOf(a, b));

    for (size_t i = 0; i < records.size(); ++i)
        if (!records[i].modesAgree) fail("{} failed its own validation", files[i]);
    if (const auto difference = matchDifference(a, b)) throw std::runtime_error(*difference);
    if (records.size() == 1)
        noteTable(speedTableOf(a));
    else
        standardOutput().write(
            fmt::format("Verdict on B against A, by host_ms: {}.\n", overallVerdict(a, b)));
    return ExitStatus::complete;
}

}  // namespace

void addCompareCommand(const Command& program) {
    const auto files = std::make_shared<std::vector<std::string>>();
    const Command command = program.addCommand("compare", "Set two benchmark outputs side by side");
    command.values("FILE", *files, "", "One or two outputs").required().atMost(2).isPath();
    command.examples({"compare before.jsonl after.jsonl"});
    command.runs([files] { return compareCommand(*files); });
}

}  // namespace slime
