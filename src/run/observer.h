// Whoever has asked for some work, and hears of its rows, its notes and its progress. By itself, it
// ignores them all.
#pragma once

#include <fmt/format.h>

#include <optional>

#include "core/results.h"

namespace slime {

struct ProgressReport {
    std::string_view label;
    double seconds;
    // From 0 to 1.
    double share;
    // Empty if the work has no rate worth showing.
    std::string_view units;
    double unitsPerSecond;
    std::optional<double> secondsLeft;
    // If given, it lists the rows that lead now, of a search that has them only at its end.
    std::function<void(ResultSink&)> listBestSoFar = {};
};

// Notes and progress may come from any thread, also during another call.
class Observer : public ResultSink {
public:
    // Once the request has passed its checks, and before a device starts.
    virtual void columns(const ResultHeading& /*heading*/) {}

    // One line.
    virtual void note(std::string_view /*text*/) {}

    // Five times a second.
    virtual void progress(const ProgressReport& /*report*/) {}
    virtual void progressEnded() {}

    template <class... Values>
    void say(fmt::format_string<Values...> form, Values&&... values) {
        note(fmt::format(form, std::forward<Values>(values)...));
    }

    // What a reader had to assume.
    void sayEach(std::span<const std::string> assumptions) {
        for (const std::string& text : assumptions) say("Note: {}.", text);
    }
};

// Keeps notes for later.
struct NoteList final : Observer {
    void note(std::string_view text) override { notes.emplace_back(text); }

    std::vector<std::string> notes;
};

}  // namespace slime
