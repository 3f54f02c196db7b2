// Where a result is printed: standard output, or a file that is opened, and so checked, at once.
#pragma once

#include <optional>

#include "io/write/output_file.h"
#include "run/plan.h"

namespace slime {

struct ResultOptions {
    ResultStyle style;
    std::optional<std::string> path;
    bool mayReplace = false;
};

struct Printed {
    bool isComplete;
    u64 matches;
    // Such as "24 matches in seeds.csv".
    std::string found;
};

class Destination {
public:
    Destination(const ResultOptions& options, Replace withoutForce) : style_(options.style) {
        if (options.path)
            file_.emplace(*options.path, options.mayReplace ? Replace::anything : withoutForce);
    }

    Output& output() { return file_ ? file_->output() : Output::standard(); }

    // Once, when the rows are about to come.
    Printer& open(const Plan& plan) {
        printer_ = plan.printer(style_, output());
        isOpenEnded_ = plan.isOpenEnded;
        if (file_) file_->clearPartial();
        return *printer_;
    }

    Printed close(bool isWhole, u64 matches) {
        printer_->finish();
        if (file_) isWhole || isOpenEnded_ ? file_->commit() : file_->keep();
        const u64 kept = printer_->keptOf(matches);
        return {isWhole && !isOpenEnded_, kept,
                printer_->describe(kept) + (file_ ? " in " + file_->currentPath() : "")};
    }

private:
    ResultStyle style_;
    std::optional<OutputFile> file_;
    std::unique_ptr<Printer> printer_;
    bool isOpenEnded_ = false;
};

}  // namespace slime
