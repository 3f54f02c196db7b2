// The SeedInfo JSON of slime_seed_finder. Its biomes and structures are passed over.
#include "io/read/observation_reader.h"

#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>

#include "io/read/json_positions.h"
#include "io/text/messages.h"

namespace slime {
namespace {

namespace json = simdjson::ondemand;

class SeedInfoReader {
public:
    SeedInfoReader(LineReader& file, std::string_view firstLine, const ReadOptions& options)
        : file_(file), options_(options), line_(file.lineNumber()) {
        gatherJson(file, firstLine, text_);
        text_.reserve(text_.size() + simdjson::SIMDJSON_PADDING);
        lastSeen_ = text_.data();
    }

    ObservationFile read() {
        try {
            json::parser parser;
            json::document document = parser.iterate(text_.data(), text_.size(), text_.capacity());
            readTop(document.get_object());
            if (document.current_location().error() == simdjson::SUCCESS)
                throw BadText("more follows the SeedInfo object");
        } catch (const BadText& error) {
            file_.fail(line_, error.what());
        } catch (const simdjson::simdjson_error& error) {
            file_.fail(line_, fmt::format("bad SeedInfo JSON: {}", error.what()));
        }
        while (const std::optional<std::string_view> line = file_.next()) {
            if (trimmed(withoutComment(*line)).empty()) continue;
            file_.fail(file_.lineNumber(), "more follows the SeedInfo object");
        }
        return std::move(found_);
    }

private:
    // Calls take(key, value) for each member.
    template <class Take>
    void forEachMember(json::object object, Take take) {
        for (json::field field : object) {
            const std::string_view key = field.unescaped_key();
            const char* start = field.value().raw_json_token().data();
            line_ += u64(std::count(lastSeen_, start, '\n'));
            lastSeen_ = start;
            if (*start != 'n') take(key, field.value());
        }
    }

    void readTop(json::object top) {
        forEachMember(top, [&](std::string_view key, json::value& value) {
            if (key == "slimeChunks") readChunks(value, found_.seen.slime);
            if (key == "options") readOptions(value.get_object());
            if (key == "worldSeedHash") readHash(value.raw_json_token());
            if (key != "negative") return;
            forEachMember(value.get_object(), [&](std::string_view inner, json::value& chunks) {
                if (inner == "slimeChunks") readChunks(chunks, found_.seen.notSlime);
            });
        });
    }

    // It changes only the summary, so a bad one is no error.
    void readHash(std::string_view token) {
        token = token.substr(0, token.find('\n'));
        found_.hashedSeed = asInteger(token);
        if (!found_.hashedSeed && !unwrapped(token).empty())
            found_.notes.push_back(
                file_.located(line_, "worldSeedHash is no 64-bit number, and is passed over"));
    }

    void readOptions(json::object options) {
        forEachMember(options, [&](std::string_view key, json::value& value) {
            if (key == "errorMarginSlimeChunks") found_.seen.slime.errors = marginOf(key, value);
            if (key == "errorMarginSlimeChunksNegative")
                found_.seen.notSlime.errors = marginOf(key, value);
            if (key == "notFromJavaNextLong") found_.seedWasTyped = value.get_bool();
        });
    }

    static u32 marginOf(std::string_view key, json::value& value) {
        const std::string_view token = value.raw_json_token();
        const std::optional<i64> margin = asInteger(token.substr(0, token.find('\n')));
        if (!margin || *margin < 0 || *margin > kMaxObservationErrors)
            fail<BadText>("{} must be a whole number from 0 to {}", key, kMaxObservationErrors);
        return u32(*margin);
    }

    void readChunks(json::value& value, ObservedChunks& into) {
        if (value.type() != json::json_type::array) throw BadText("slimeChunks must be an array");
        json::array array = value.get_array();
        const std::string_view text = array.raw_json();
        if (text.find_first_not_of("[] \t\n") == std::string_view::npos) return;
        PositionList list;
        PositionRows rows(file_, options_, list);
        JsonPositions(file_, rows).readPart(text, line_);
        rows.finish();
        into.chunks.insert(into.chunks.end(), list.positions.begin(), list.positions.end());
        if (into.chunks.size() > options_.maxPositions)
            fail<BadText>("this command takes at most {} positions",
                          withCommas(options_.maxPositions));
        found_.notes.insert(found_.notes.end(), list.notes.begin(), list.notes.end());
        found_.listings.push_back({file_.name(), std::move(list)});
    }

    LineReader& file_;
    const ReadOptions& options_;
    std::string text_;
    u64 line_;
    const char* lastSeen_ = nullptr;
    ObservationFile found_;
};

}  // namespace

bool isSeedInfo(std::string_view text) {
    return text.find("\"slimeChunks\"") != std::string_view::npos ||
           text.find("\"seedInfo\"") != std::string_view::npos;
}

ObservationFile readSeedInfo(LineReader& file, std::string_view firstLine,
                             const ReadOptions& options) {
    return SeedInfoReader(file, firstLine, options).read();
}

}  // namespace slime
