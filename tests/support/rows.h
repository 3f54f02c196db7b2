// Observers that keep what a search tells them.
#pragma once

#include <mutex>

#include "io/write/formats.h"
#include "run/task_run.h"
#include "support/program.h"

namespace slime::test {

// The rows become CSV.
class Recording : public Observer {
public:
    void columns(const ResultHeading& heading) override {
        writer_ = makeWriter(Format::csv, heading, captured_.output());
    }
    void beginRows(u64 expected) override {
        onFirstRows();
        writer_->beginRows(expected);
    }
    void row(std::span<const Value> values) override { writer_->row(values); }
    void flush() override { writer_->flush(); }
    void endRows(bool isFinal) override { writer_->endRows(isFinal); }

    void note(std::string_view text) override {
        const std::scoped_lock lock(mutex_);
        notes += std::string(text) + '\n';
    }

    std::string csv() const { return captured_.text(); }

    Answer run(Task& task, Stop& stop) {
        columns(task.plan().heading(false));
        return runTask(task, {}, {}, *this, stop);
    }

    std::string notes;
    // In a search without a run directory, the forecast is then over.
    std::function<void()> onFirstRows = [] {};

private:
    CapturedOutput captured_;
    std::unique_ptr<ResultSink> writer_;
    std::mutex mutex_;
};

inline std::string csvOf(Task&& task) {
    Recording recording;
    Stop stop;
    recording.run(task, stop);
    return recording.csv();
}

}  // namespace slime::test
