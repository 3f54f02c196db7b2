#include "io/write/line_writer.h"

#include <fmt/ranges.h>

#include <array>
#include <deque>
#include <utility>

#include "core/thread_pool.h"
#include "io/write/json.h"

namespace slime {
namespace {

std::string csvText(std::string_view text) {
    if (text.find_first_of(",\"\r\n") == std::string_view::npos) return std::string(text);
    std::string quoted = "\"";
    for (const char byte : text) quoted.append(byte == '"' ? 2 : 1, byte);
    return quoted += '"';
}

// Millions of rows may come. So all that lies between two values is put together beforehand, and
// the values are held until there are enough for the threads to share.
class LineWriter final : public ResultSink {
public:
    LineWriter(Format format, const ResultHeading& heading, Output& output, u32 threads)
        : isArray_(format == Format::json),
          isJson_(isArray_ || format == Format::jsonl),
          output_(output),
          pool_(threads),
          ending_(isJson_ ? "{" : "") {
        // A spreadsheet rounds a long number, and so do jq and JavaScript, but neither rounds text.
        std::string_view beforeSeed = format == Format::excel ? "=\"" : "";
        if (isJson_ && !heading.seedsHave48Bits) beforeSeed = "\"";
        for (size_t i = 0; i < heading.columns.size(); ++i) {
            const auto& [name, type, audience] = heading.columns[i];
            if (audience == Audience::people) continue;
            const bool isQuoted = type == ColumnType::seed && !beforeSeed.empty();
            if (!fields_.empty()) ending_ += ',';
            if (isJson_) ending_ += Json(name).dump() + ':';
            if (isQuoted) ending_ += beforeSeed;
            fields_.push_back({i, ending_});
            ending_ = isQuoted ? "\"" : "";
            names_.push_back(name);
        }
        if (isJson_) ending_ += '}';
        if (!isArray_) ending_ += '\n';
    }

    void beginRows(u64 /*expected*/) override {
        if (isArray_) output_.add("[");
        if (!isJson_) output_.add(fmt::format("{}\n", fmt::join(names_, ",")));
    }

    void row(std::span<const Value> values) override {
        for (const Field& field : fields_) {
            const Value& value = values[field.column];
            const i64* number = std::get_if<i64>(&value);
            held_.push_back(number != nullptr
                                ? Cell{*number}
                                : Cell{0, escaped(std::get<std::string_view>(value))});
        }
        if (++heldRows_ == kRowsInPiece * std::min(pool_.size(), kMostPieces)) writeHeld();
    }

    void flush() override {
        writeHeld();
        output_.flush();
    }

    void endRows(bool /*isFinal*/) override {
        writeHeld();
        output_.write(isArray_ ? "\n]\n" : "");
    }

private:
    static constexpr u64 kRowsInPiece = 4096;
    static constexpr u32 kMostPieces = 16;

    struct Field {
        size_t column;
        std::string before;
    };

    struct Cell {
        i64 number;
        const std::string* text = nullptr;
    };

    // A text mostly repeats that of the row before.
    const std::string* escaped(std::string_view text) {
        if (texts_.empty() || text != lastText_) {
            lastText_ = text;
            texts_.push_back(isJson_ ? Json(text).dump() : csvText(text));
        }
        return &texts_.back();
    }

    void format(u64 row, fmt::memory_buffer& lines) const {
        if (isArray_) lines.append(std::string_view(writtenRows_ + row == 0 ? "\n" : ",\n"));
        for (size_t i = 0; i < fields_.size(); ++i) {
            const auto [number, text] = held_[row * fields_.size() + i];
            lines.append(fields_[i].before);
            if (text != nullptr) {
                lines.append(*text);
            } else {
                const fmt::format_int digits(number);
                lines.append(digits.data(), digits.data() + digits.size());
            }
        }
        lines.append(ending_);
    }

    void writeHeld() {
        const u64 rows = std::exchange(heldRows_, 0);
        pool_.forEach(rows, kRowsInPiece, [&](u64 begin, u64 end, u32 /*thread*/) {
            fmt::memory_buffer& lines = pieces_.at(begin / kRowsInPiece);
            lines.clear();
            for (u64 row = begin; row < end; ++row) format(row, lines);
        });
        writtenRows_ += rows;
        held_.clear();
        texts_.clear();
        for (const auto& lines : std::span(pieces_).first(divideRoundingUp(rows, kRowsInPiece)))
            output_.add({lines.data(), lines.size()});
    }

    bool isArray_;
    bool isJson_;
    Output& output_;
    ThreadPool pool_;
    std::vector<std::string> names_;
    std::vector<Field> fields_;
    std::string ending_;

    std::vector<Cell> held_;
    u64 heldRows_ = 0;
    u64 writtenRows_ = 0;
    std::deque<std::string> texts_;
    std::string lastText_;
    std::array<fmt::memory_buffer, kMostPieces> pieces_;
};

}  // namespace

std::unique_ptr<ResultSink> makeLineWriter(Format format, const ResultHeading& heading,
                                           Output& output, u32 threads) {
    return std::make_unique<LineWriter>(format, heading, output, threads);
}

}  // namespace slime
