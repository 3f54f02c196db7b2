#include "app/printer.h"

#include "io/journal/run_directory.h"

namespace slime {

ExitStatus Printer::print(Request request, const DeviceChoice& devices) {
    Context context(devices);
    return print(std::move(request), context);
}

ExitStatus Printer::print(Request request, Context& context) {
    threads_ = context.threads();
    const Answer answered = answer(std::move(request), context, *this, stop_);
    standardOutput().write(answered.forecast);
    if (stats_) {
        stats_->output().write(jsonLine(answered.statistics));
        stats_->commit();
    }
    if (const std::optional<Summary>& summary = answered.summary)
        say("{}: {}{}, {}.", summary->searched, summary->found, whereRowsAre_, summary->ending);
    for (const std::string& remark : answered.remarks) note(remark);
    if (settings_.isDryRun && (settings_.result.output || settings_.stats || settings_.directory))
        note("Note: a dry run writes no file.");
    if (answered.canResume) note("To resume: " + settings_.resumeCommand);
    return answered.isComplete ? ExitStatus::complete : ExitStatus::incomplete;
}

void Printer::columns(const ResultHeading& heading) {
    const ResultOptions& result = settings_.result;
    requireFit(result.parsedFormat(), heading);
    if (settings_.isDryRun) return;
    if (settings_.directory) makeDirectory(*settings_.directory);
    const Replace unforced = settings_.isRepeatable ? Replace::partialFile : Replace::nothing;
    if (result.output)
        shareTerminal(
            file_.emplace(*result.output, result.force ? Replace::anything : unforced).output());
    Output& output = file_ ? file_->output() : standardOutput();
    guard_.emplace(stop_, output, !settings_.isRepeatable);
    if (settings_.stats) stats_.emplace(*settings_.stats, Replace::anything);
    writer_ = makeWriter(result.parsedFormat(), heading, output, threads_);
}

void Printer::beginRows(u64 expected) {
    writer_->beginRows(expected);
    if (file_ && file_->clearPartial())
        say("Note: replacing the earlier {}.", file_->currentPath());
}

void Printer::endRows(bool isFinal) {
    writer_->endRows(isFinal);
    if (!file_) return;
    isFinal ? file_->commit() : file_->keep();
    whereRowsAre_ = " in " + file_->currentPath();
}

}  // namespace slime
