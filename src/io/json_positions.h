// Positions in JSON and JSON Lines.
#pragma once

#include <memory>

#include "io/position_rows.h"

namespace slime {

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

private:
    class Parser;

    LineReader& file_;
    std::unique_ptr<Parser> parser_;
};

}  // namespace slime
