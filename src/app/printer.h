// Asks a request, and prints what it is told: rows to the output, and the rest to stderr.
#pragma once

#include "app/console.h"
#include "app/options/result_options.h"
#include "app/stop_guard.h"
#include "io/write/output_file.h"

namespace slime {

class Printer final : public Console {
public:
    struct Settings {
        ResultOptions result;
        Typed stats = {};
        // The run directory, in which the output may lie.
        Typed directory = {};
        // The command is meant to be given again: it replaces a partial file, and outlasts its
        // reader.
        bool isRepeatable = false;
        bool isDryRun = false;
        std::string resumeCommand = {};
    };

    explicit Printer(Settings settings) : settings_(std::move(settings)) {}

    // Once.
    ExitStatus print(Request request, const DeviceChoice& devices = {});
    ExitStatus print(Request request, Context& context);

private:
    // Opens the files, and so checks them before the work starts.
    void columns(const ResultHeading& heading) override;
    void beginRows(u64 expected) override;
    void row(std::span<const Value> values) override { writer_->row(values); }
    void flush() override { writer_->flush(); }
    void endRows(bool isFinal) override;

    Settings settings_;
    Stop stop_;
    u32 threads_ = 1;
    std::optional<OutputFile> file_;
    std::optional<OutputFile> stats_;
    std::optional<StopGuard> guard_;
    std::unique_ptr<ResultSink> writer_;
    // Such as " in seeds.csv", once the rows are there.
    std::string whereRowsAre_;
};

}  // namespace slime
