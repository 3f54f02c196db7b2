// Positions and seeds in JSON and JSON Lines.
#pragma once

#include <memory>

#include "io/read/position_rows.h"

namespace slime {

// Sets `text` to the value that starts in this line, with as many more lines as it takes.
void gatherJson(LineReader& file, std::string_view firstLine, std::string& text);

class JsonPositions {
public:
    JsonPositions(LineReader& file, PositionRows& rows);
    JsonPositions(const JsonPositions&) = delete;
    JsonPositions& operator=(const JsonPositions&) = delete;
    ~JsonPositions();

    // Not true of "[1, 2]", which reads as well as a bracketed row of a table.
    static bool startsIn(std::string_view line);

    // Reads the value that starts in this line, and as many more lines as it takes.
    void read(std::string_view firstLine);
    // Reads a whole value, which is part of a larger one and starts on that line.
    void readPart(std::string_view text, u64 line);

private:
    class Parser;

    void parse(u64 line);

    LineReader& file_;
    std::unique_ptr<Parser> parser_;
};

}  // namespace slime
