// The process's two output streams. Standard error has notes, errors, and a line of progress that
// gives way to them.
#pragma once

#include "io/text/messages.h"
#include "io/write/output.h"
#include "run/observer.h"

namespace slime {

Output& standardOutput();
// If it is a terminal, the line of progress gives way to it too.
void shareTerminal(Output& output);

// From now on, only errors are printed there.
void beQuiet();
void printError(std::string_view text);

void note(std::string_view text);

template <class First, class... Rest>
void note(fmt::format_string<First, Rest...> form, First&& first, Rest&&... rest) {
    note(fmt::format(form, std::forward<First>(first), std::forward<Rest>(rest)...));
}

// Each as "Note: text.".
void printNotes(std::span<const std::string> notes);

// Whole lines, as they are.
void noteTable(std::string_view lines);

bool stderrIsTerminal();
void clearStatus();

// Prints notes, and the progress of work that outlasts two seconds: a bar on a terminal, and sparse
// lines in a log.
class Console : public Observer {
public:
    void note(std::string_view text) final { slime::note(text); }
    void progress(const ProgressReport& report) final;
    void progressEnded() final;

private:
    double nextLogLine_ = 0;
};

}  // namespace slime
