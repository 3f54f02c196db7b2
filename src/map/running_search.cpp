#include "map/running_search.h"

#include <utility>

namespace slime::map {
namespace {

constexpr u64 kMostSavedRows = 100'000;

bool searchesOneWorld(const Request& request) {
    return std::visit(
        [](const auto& asked) {
            if constexpr (requires { asked.search; }) return asked.search.worlds.size() == 1;
            return false;
        },
        request);
}

}  // namespace

RunningSearch::RunningSearch(PageQuestion question, std::shared_ptr<Context> context)
    : isOneWorld_(searchesOneWorld(question.request)),
      news_({{"command", question.commandLine}}),
      thread_(
          [this, request = std::move(question.request), context = std::move(context)]() mutable {
              run(std::move(request), *context);
              context.reset();
              ended_.notify_one();
          }) {}

void RunningSearch::run(Request request, Context& context) {
    try {
        const Answer answered = answer(std::move(request), context, *this, stop_);
        const Summary summary = answered.summary.value_or(Summary());
        const std::scoped_lock lock(mutex_);
        notes_.insert(notes_.end(), answered.remarks.begin(), answered.remarks.end());
        news_["rows"] = shown_->rows;
        news_["end"] = {{"complete", answered.isComplete && rowCount_ <= kMostSavedRows},
                        {"stopped", stop_.cause() == Stop::Cause::interrupted},
                        {"summary", fmt::format("{}: {}, {}.", summary.searched, summary.found,
                                                summary.ending)},
                        {"count", rowCount_},
                        {"notes", notes_},
                        {"files", rowCount_ <= kMostSavedRows ? saved_->files() : Json::object()}};
    } catch (const std::exception& error) {
        const std::scoped_lock lock(mutex_);
        news_["error"] = error.what();
    }
}

Json RunningSearch::nextNews() {
    std::unique_lock lock(mutex_);
    ended_.wait_for(lock, std::chrono::milliseconds(200),
                    [&] { return news_.contains("end") || news_.contains("error"); });
    if (shown_ && std::exchange(rowsSent_, shown_->rows.size()) != shown_->rows.size())
        news_["rows"] = shown_->rows;
    return std::exchange(news_, Json::object());
}

void RunningSearch::columns(const ResultHeading& heading) {
    const std::scoped_lock lock(mutex_);
    heading_ = heading;
    shown_ = std::make_unique<ShownRows>(heading);
    saved_ = std::make_unique<SavedRows>(heading, isOneWorld_);
}

void RunningSearch::beginRows(u64 /*expected*/) { saved_->beginRows(0); }

void RunningSearch::row(std::span<const Value> values) {
    const std::scoped_lock lock(mutex_);
    if (++rowCount_ > kMostSavedRows) return stop_.request(Stop::Cause::limit);
    shown_->row(values);
    saved_->row(values);
}

void RunningSearch::endRows(bool isFinal) { saved_->endRows(isFinal); }

void RunningSearch::note(std::string_view text) {
    constexpr size_t kMostNotes = 100;
    const std::scoped_lock lock(mutex_);
    if (notes_.size() < kMostNotes) notes_.emplace_back(text);
}

void RunningSearch::progress(const ProgressReport& report) {
    constexpr double kMsBetweenPreviews = 700;
    ShownRows preview(heading_);
    if (report.listBestSoFar && sincePreview_.ms() > kMsBetweenPreviews && !stop_) {
        try {
            report.listBestSoFar(preview);
        } catch (const std::runtime_error&) {
            // The search will meet the same error, and report it.
            preview.rows.clear();
        }
        sincePreview_.lapMs();
    }
    const std::scoped_lock lock(mutex_);
    news_["share"] = report.share;
    if (report.secondsLeft) news_["seconds_left"] = *report.secondsLeft;
    if (!preview.rows.empty()) news_["rows"] = preview.rows;
}

}  // namespace slime::map
