#include "io/write/formats.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/parallel.h"
#include "io/text/messages.h"
#include "io/write/line_writer.h"
#include "io/write/place_list.h"
#include "io/write/plan_writer.h"

namespace slime {
namespace {

// One a line, or one JSON array. Seeds that may repeat are sorted.
class SeedWriter final : public ResultSink {
public:
    SeedWriter(Format format, const ResultHeading& heading, Output& output, u32 threads)
        : isJson_(format == Format::json),
          sorts_(heading.seeds != ResultHeading::Seeds::distinct),
          column_(firstOfType(heading, ColumnType::seed)),
          threads_(threads),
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
        if (sorts_) sortInParallel(std::span(seeds_), threads_);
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
    u32 threads_;
    Output& output_;
    std::vector<i64> seeds_;
};

}  // namespace

void requireFit(Format format, const ResultHeading& heading) {
    const auto refuse = [&](std::string_view lacking) {
        fail("{} lists no {}, so its --format is csv, excel, json or jsonl", heading.askedBy,
             lacking);
    };
    if (heading.edition == Edition::bedrock && !suitsBedrock(format))
        fail(
            "--format {} is for Java edition: Bedrock's slime chunks have no seed, its farms other "
            "ranges, and its game no such mods",
            kFormatNames.at(size_t(format)));
    if (format == Format::seeds && heading.seeds == ResultHeading::Seeds::meaningless)
        refuse("seeds");
    if (listsPlaces(format) && !heading.places) refuse("places");
    if (format == Format::plan && !heading.planOf) fail("--format plan is for the rows of `farm`");
}

std::unique_ptr<ResultSink> makeWriter(Format format, const ResultHeading& heading, Output& output,
                                       u32 threads) {
    requireFit(format, heading);
    if (format == Format::plan) return makePlanWriter(heading, output);
    if (listsPlaces(format) && heading.places)
        return std::make_unique<PlaceList>(format, heading, *heading.places, output);
    if (format == Format::seeds ||
        (format == Format::json && heading.seeds > ResultHeading::Seeds::ranked))
        return std::make_unique<SeedWriter>(format, heading, output, threads);
    return makeLineWriter(format, heading, output, threads);
}

size_t firstOfType(const ResultHeading& heading, ColumnType type) {
    const auto fits = [&](const ResultColumn& column) {
        return column.type == type && column.audience != Audience::programs;
    };
    return size_t(std::ranges::find_if(heading.columns, fits) - heading.columns.begin());
}

}  // namespace slime
