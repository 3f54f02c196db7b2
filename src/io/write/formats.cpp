#include "io/write/formats.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "io/text/messages.h"
#include "io/write/json.h"
#include "io/write/place_list.h"
#include "io/write/plan_writer.h"

namespace slime {
namespace {

std::string csvText(std::string_view text) {
    if (text.find_first_of(",\"\r\n") == std::string_view::npos) return std::string(text);
    std::string quoted = "\"";
    for (const char byte : text) quoted.append(byte == '"' ? 2 : 1, byte);
    return quoted += '"';
}

// A line for each row: CSV, the same for a spreadsheet, JSON lines, or those as one array. Millions
// may come, so all that lies between two values is put together beforehand.
class LineWriter final : public ResultSink {
public:
    LineWriter(Format format, const ResultHeading& heading, Output& output)
        : isArray_(format == Format::json),
          isJson_(isArray_ || format == Format::jsonl),
          output_(output),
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
        line_.clear();
        if (isArray_) line_.append(std::string_view(std::exchange(hasRows_, true) ? ",\n" : "\n"));
        for (const auto& [column, before] : fields_) {
            line_.append(before);
            if (const i64* number = std::get_if<i64>(&values[column])) {
                const fmt::format_int digits(*number);
                line_.append(digits.data(), digits.data() + digits.size());
            } else {
                line_.append(escaped(std::get<std::string_view>(values[column])));
            }
        }
        line_.append(ending_);
        output_.add({line_.data(), line_.size()});
    }

    void flush() override { output_.flush(); }
    void endRows(bool /*isFinal*/) override { output_.write(isArray_ ? "\n]\n" : ""); }

private:
    struct Field {
        size_t column;
        std::string before;
    };

    // A text mostly repeats that of the row before.
    const std::string& escaped(std::string_view text) {
        if (text != lastText_ || lastEscaped_.empty()) {
            lastText_ = text;
            lastEscaped_ = isJson_ ? Json(text).dump() : csvText(text);
        }
        return lastEscaped_;
    }

    bool isArray_;
    bool isJson_;
    bool hasRows_ = false;
    Output& output_;
    std::vector<std::string> names_;
    std::vector<Field> fields_;
    std::string ending_;
    fmt::memory_buffer line_;
    std::string lastText_;
    std::string lastEscaped_;
};

// One a line, or one JSON array. Seeds that may repeat are sorted.
class SeedWriter final : public ResultSink {
public:
    SeedWriter(Format format, const ResultHeading& heading, Output& output)
        : isJson_(format == Format::json),
          sorts_(heading.seeds != ResultHeading::Seeds::distinct),
          column_(firstOfType(heading, ColumnType::seed)),
          output_(output) {}

    void beginRows(u64 expected) override {
        if (expected > kMaxHeldSeeds)
            fail("this format holds at most {} seeds: take csv or jsonl",
                 withCommas(kMaxHeldSeeds));
    }

    void row(std::span<const Value> values) override {
        const i64 seed = std::get<i64>(values[column_]);
        if (seeds_.empty() || seeds_.back() != seed) seeds_.push_back(seed);
    }

    void endRows(bool /*isFinal*/) override {
        if (sorts_) std::ranges::sort(seeds_);
        seeds_.erase(std::ranges::unique(seeds_).begin(), seeds_.end());
        if (isJson_) output_.add("[");
        for (size_t i = 0; i < seeds_.size(); ++i) {
            if (isJson_ && i != 0) output_.add(",");
            output_.add(fmt::format_int(seeds_[i]).c_str());
            if (!isJson_) output_.add("\n");
        }
        output_.write(isJson_ ? "]\n" : "");
    }

private:
    bool isJson_;
    bool sorts_;
    size_t column_;
    Output& output_;
    std::vector<i64> seeds_;
};

}  // namespace

void requireFit(Format format, const ResultHeading& heading) {
    const auto refuse = [&](std::string_view lacking) {
        fail("{} lists no {}, so its --format is csv, excel, json or jsonl", heading.askedBy,
             lacking);
    };
    if (format == Format::seeds && heading.seeds == ResultHeading::Seeds::meaningless)
        refuse("seeds");
    if (listsPlaces(format) && !heading.places) refuse("places");
    if (format == Format::plan && !heading.planOf) fail("--format plan is for the rows of `farm`");
}

std::unique_ptr<ResultSink> makeWriter(Format format, const ResultHeading& heading,
                                       Output& output) {
    requireFit(format, heading);
    if (format == Format::plan) return makePlanWriter(heading, output);
    if (listsPlaces(format) && heading.places)
        return std::make_unique<PlaceList>(format, heading, *heading.places, output);
    if (format == Format::seeds ||
        (format == Format::json && heading.seeds > ResultHeading::Seeds::ranked))
        return std::make_unique<SeedWriter>(format, heading, output);
    return std::make_unique<LineWriter>(format, heading, output);
}

size_t firstOfType(const ResultHeading& heading, ColumnType type) {
    const auto fits = [&](const ResultColumn& column) {
        return column.type == type && column.audience != Audience::programs;
    };
    return size_t(std::ranges::find_if(heading.columns, fits) - heading.columns.begin());
}

}  // namespace slime
