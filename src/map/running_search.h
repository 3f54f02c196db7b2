// One search of a page, on a thread of its own.
#pragma once

#include <condition_variable>
#include <thread>

#include "api/api.h"
#include "core/stopwatch.h"
#include "map/page_rows.h"
#include "map/questions.h"

namespace slime::map {

class RunningSearch final : private Observer {
public:
    // It holds the context until the work has ended.
    RunningSearch(PageQuestion question, std::shared_ptr<Context> context);
    RunningSearch(const RunningSearch&) = delete;
    RunningSearch& operator=(const RunningSearch&) = delete;
    // Stops it, and waits for that.
    ~RunningSearch() override { stop(); }

    void stop() { stop_.request(Stop::Cause::interrupted); }

    // Waits a fifth of a second, or for the end. It has the progress, and `rows` if they have
    // changed. The last has `end` or `error`.
    Json nextNews();

private:
    void run(Request request, Context& context);

    void columns(const ResultHeading& heading) override;
    void beginRows(u64 expected) override;
    void row(std::span<const Value> values) override;
    void endRows(bool isFinal) override;
    void note(std::string_view text) override;
    void progress(const ProgressReport& report) override;

    Stop stop_;
    bool isOneWorld_;
    Stopwatch sincePreview_;
    std::mutex mutex_;
    std::condition_variable ended_;
    ResultHeading heading_;
    std::unique_ptr<ShownRows> shown_;
    std::unique_ptr<SavedRows> saved_;
    u64 rowCount_ = 0;
    u64 rowsSent_ = 0;
    std::vector<std::string> notes_;
    Json news_;
    std::jthread thread_;
};

}  // namespace slime::map
