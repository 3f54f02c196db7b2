// The quick way through a long file: runs of lines that hold digits and nothing else.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/position.h"
#include "core/thread_pool.h"
#include "io/text/line_reader.h"
#include "io/text/numbers.h"

namespace slime {

// What stands between x and z. A line of one seed has none.
constexpr char kNoDelimiter = 0;

// Of a line that is `seed`, or `x z` with one space, comma, semicolon or tab. Nothing for any
// other.
std::optional<char> plainDelimiterOf(std::string_view line);

// Each call takes whole lines from the file, up to the first that is not plain, and returns their
// number. It looks further ahead as long as they all are, and then shares them among the threads.
class PlainReader {
public:
    PlainReader(LineReader& file, u32 threads) : file_(file), pool_(threads) {}

    // The list gets so many entries at most.
    u64 readPositions(char delimiter, Units units, u64 most, std::vector<Position>& positions);
    u64 readSeeds(u64 most, std::vector<i64>& seeds);

    // How many more the file would have, if it went on like the last of them.
    u64 rowsExpected() const { return rowsExpected_; }

private:
    static constexpr size_t kFirstBytes = size_t{1} << 12;

    template <class Row, class ReadRow>
    u64 read(u64 most, std::vector<Row>& list, ReadRow readRow);

    LineReader& file_;
    ThreadPool pool_;
    size_t bytesAhead_ = kFirstBytes;
    u64 rowsExpected_ = 0;
};

}  // namespace slime
