#include "app/console.h"

#include <algorithm>
#include <cstdio>
#include <mutex>

#include "platform/process.h"

namespace slime {
namespace {

std::mutex statusMutex;
bool statusIsShown = false;
bool isQuiet = false;

// A failure to write to stderr has nowhere to be reported.
void replaceStatus(std::string_view text, bool isStatus) {
    const std::scoped_lock lock(statusMutex);
    const std::string whole = (statusIsShown ? "\r\033[K" : "") + std::string(text);
    static_cast<void>(std::fwrite(whole.data(), 1, whole.size(), stderr));
    static_cast<void>(std::fflush(stderr));
    statusIsShown = isStatus;
}

std::string lineOf(const ProgressReport& report, bool withBar) {
    constexpr size_t kBarWidth = 20;
    std::string text(report.label);
    if (withBar)
        text += fmt::format(" [{:.<{}}]", std::string(size_t(report.share * kBarWidth), '#'),
                            kBarWidth);
    text += fmt::format(" {}%", int(report.share * 100));
    if (!report.units.empty())
        text += fmt::format(", {} {}/s", roughly(report.unitsPerSecond), report.units);
    if (report.secondsLeft) text += fmt::format(", {} left", duration(*report.secondsLeft));
    return text;
}

}  // namespace

Output& standardOutput() {
    static Output output(File::standardOutput());
    static std::once_flag shared;
    std::call_once(shared, shareTerminal, output);
    return output;
}

void shareTerminal(Output& output) {
    if (output.isTerminal()) output.beforeWrite = clearStatus;
}

void beQuiet() { isQuiet = true; }

void printError(std::string_view text) { replaceStatus(escapeControls(text) + '\n', false); }

void note(std::string_view text) { noteTable(escapeControls(text) + '\n'); }

void printNotes(std::span<const std::string> notes) { Console().sayEach(notes); }

void noteTable(std::string_view lines) {
    if (!isQuiet) replaceStatus(lines, false);
}

bool stderrIsTerminal() { return terminalWidth().has_value(); }

void clearStatus() { replaceStatus("", false); }

void Console::progress(const ProgressReport& report) {
    constexpr double kQuietSeconds = 2;
    constexpr double kShortestLogGap = 10;
    constexpr double kLongestLogGap = 300;
    if (isQuiet || report.seconds < kQuietSeconds) return;
    if (const std::optional<unsigned> width = terminalWidth()) {
        replaceStatus(lineOf(report, true).substr(0, *width - 1), true);
    } else if (report.seconds >= nextLogLine_) {
        note(lineOf(report, false));
        nextLogLine_ = report.seconds + std::clamp(report.seconds, kShortestLogGap, kLongestLogGap);
    }
}

void Console::progressEnded() {
    clearStatus();
    nextLogLine_ = 0;
}

}  // namespace slime
