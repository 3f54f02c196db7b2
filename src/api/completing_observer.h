// Passes everything on, with the added columns at the end of each row.
#pragma once

#include "io/write/added_columns.h"
#include "run/observer.h"

namespace slime {

class CompletingObserver final : public Observer {
public:
    CompletingObserver(Observer& next, Additions additions)
        : next_(next), additions_(std::move(additions)) {}

    void columns(const ResultHeading& heading) override {
        next_.columns(added_.emplace(heading, additions_).heading());
    }
    void row(std::span<const Value> values) override {
        next_.row(added_ ? added_->completed(values) : values);
    }

    void beginRows(u64 expected) override { next_.beginRows(expected); }
    void flush() override { next_.flush(); }
    void endRows(bool isFinal) override { next_.endRows(isFinal); }
    void note(std::string_view text) override { next_.note(text); }
    void progress(const ProgressReport& report) override { next_.progress(report); }
    void progressEnded() override { next_.progressEnded(); }

private:
    Observer& next_;
    Additions additions_;
    std::optional<AddedColumns> added_;
};

}  // namespace slime
