// A stream of results in which every write is checked.
#pragma once

#include <exception>
#include <string>
#include <string_view>

namespace slime {

// The reader has gone, as `head` does. It is not an error to report.
struct ClosedPipe : std::exception {};

// Writes are not buffered, so callers hand over whole lines, many at a time.
class Output {
public:
    // Does not own the descriptor.
    Output(int descriptor, std::string name);

    static Output standard();

    void write(std::string_view text) const;

private:
    int descriptor_;
    std::string name_;
    bool isTerminal_;
};

// Throws a std::system_error for errno, which reads "cannot <action> <name>: <reason>".
[[noreturn]] void failOn(std::string_view action, std::string_view name);

}  // namespace slime
