#include "io/read/benchmark_record.h"

#include <fmt/format.h>
#include <simdjson.h>

#include "io/text/line_reader.h"
#include "io/text/messages.h"

namespace slime {
namespace {

namespace dom = simdjson::dom;

// The validation line holds every match.
constexpr size_t kMaxRecordLineBytes = size_t{2} << 30;

void readPipelineLine(dom::object line, BenchmarkRecord& record) {
    const u64 mode = line["mode"].get_uint64();
    if (mode >= record.times.size()) throw BadText("the mode is not 0 to 3");
    record.positions = line["positions"].get_uint64();
    record.jobs = line["jobs"].get_uint64();
    for (size_t key = 0; key < kTimeKeys.size(); ++key)
        record.times[mode][key].push_back(line[kTimeKeys[key]].get_double());
}

void readValidationLine(dom::object line, BenchmarkRecord& record) {
    record.modesAgree = line["complete_roots_equal"].get_bool().value() &&
                        line["complete_matches_equal"].get_bool().value();
    const dom::array matches = line["matches"].get_array();
    for (const dom::element match : matches) {
        record.matches.push_back(
            {match.at(0).get_int64(), match.at(1).get_int64(), match.at(2).get_int64()});
    }
}

}  // namespace

BenchmarkRecord readBenchmarkRecord(const std::string& path) {
    LineReader file(path, kMaxRecordLineBytes);
    dom::parser parser;
    BenchmarkRecord record;
    bool isFinished = false;
    while (const std::optional<std::string_view> text = file.next()) {
        if (trimmed(*text).empty()) continue;
        try {
            if (isFinished) throw BadText("more follows the validation line");
            const dom::object line = parser.parse(text->data(), text->size()).get_object();
            const std::string_view type = line["type"].get_string();
            isFinished = type == "validation";
            if (type == "setup") {
                record.device = line["device"].get_string().value();
                record.pattern = line["pattern"].get_string().value();
            } else if (type == "pipeline") {
                readPipelineLine(line, record);
            } else if (isFinished) {
                readValidationLine(line, record);
            } else {
                record.notes.push_back(file.located(
                    file.lineNumber(), "a line of the type " + quote(type) + " is passed over"));
            }
        } catch (const BadText& error) {
            file.fail(file.lineNumber(), error.what());
        } catch (const simdjson::simdjson_error& error) {
            file.fail(file.lineNumber(),
                      fmt::format("not a line of the benchmark's output: {}", error.what()));
        }
    }
    if (!isFinished) fail("{} has no validation line: the benchmark did not finish", file.name());
    if (record.modesAgree && record.positions == 0) fail("{} has no pipeline lines", file.name());
    return record;
}

}  // namespace slime
