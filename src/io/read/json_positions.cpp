#include "io/read/json_positions.h"
#include "io/text/messages.h"

#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>

namespace slime {
namespace {

namespace json = simdjson::ondemand;

constexpr i64 kMaxDepth = 64;

// How many more brackets the line opens than it closes, outside strings.
i64 depthAfter(std::string_view line, i64 depth) {
    bool inString = false;
    for (size_t i = 0; i < line.size(); ++i) {
        const char byte = line[i];
        if (byte == '"') inString = !inString;
        if (inString) {
            if (byte == '\\') ++i;
        } else if (byte == ']' || byte == '}') {
            --depth;
        } else if ((byte == '[' || byte == '{') && ++depth > kMaxDepth) {
            fail<BadText>("the JSON is nested more than {} deep", kMaxDepth);
        }
    }
    return depth;
}

}  // namespace

void gatherJson(LineReader& file, std::string_view firstLine, std::string& text) {
    const u64 start = file.lineNumber();
    text = firstLine;
    try {
        for (i64 depth = depthAfter(firstLine, 0); depth > 0;) {
            const std::optional<std::string_view> line = file.next();
            if (!line) throw BadText("the JSON that starts here is never closed");
            if (text.size() + line->size() > kMaxLineBytes)
                fail<BadText>("the JSON is over {} MiB long: use JSON Lines or CSV",
                              kMaxLineBytes >> 20);
            (text += '\n') += *line;
            depth = depthAfter(*line, depth);
        }
    } catch (const BadText& error) {
        file.fail(start, error.what());
    }
}

class JsonPositions::Parser {
public:
    explicit Parser(PositionRows& rows) : rows_(rows) {}

    std::string text;

    void parse(u64 firstLine) {
        text.reserve(text.size() + simdjson::SIMDJSON_PADDING);
        line_ = firstLine;
        lastSeen_ = text.data();
        json::document document = parser_.iterate(text.data(), text.size(), text.capacity());
        readValue(document.get_value(), true);
        if (document.current_location().error() == simdjson::SUCCESS)
            throw BadText("more follows the JSON value on its line");
    }

    // The line to which the parser has come.
    u64 line() const { return line_; }

private:
    static bool isContainer(json::value& value) {
        const json::json_type type = value.type();
        return type == json::json_type::array || type == json::json_type::object;
    }

    // Numbers are read from their text, so that they follow the same rules as in a table.
    std::string_view tokenOf(json::value& value) {
        const std::string_view token = value.raw_json_token();
        const char* start = token.data();
        line_ += u64(std::count(lastSeen_, start, '\n'));
        lastSeen_ = start;
        // A text seed is hashed, so its escapes matter.
        if (wanted() != Wanted::positions && token.starts_with('"'))
            return value.get_string().value();
        return token.substr(0, token.find_last_not_of(" \t\n") + 1);
    }

    Wanted wanted() const { return rows_.options().wanted; }

    // NOLINTBEGIN(misc-no-recursion): bounded by kMaxDepth.
    void readValue(json::value value, bool isOutermost) {
        tokenOf(value);
        rows_.moveTo(line_);
        if (value.type() == json::json_type::object) return readObject(value.get_object());

        const bool listsSeeds =
            isOutermost && wanted() == Wanted::seeds && !rows_.options().columns;
        std::vector<std::string_view> scalars;
        bool holdsContainers = false;
        for (json::value item : value.get_array()) {
            if (isContainer(item)) {
                holdsContainers = true;
                readValue(item, false);
            } else if (listsSeeds) {
                readSeed(item);
            } else {
                scalars.push_back(tokenOf(item));
            }
            const bool isFlatList = isOutermost && scalars.size() > 3;
            if (isFlatList || (holdsContainers && !scalars.empty()))
                throw BadText(R"(each item must be [x,z] or {"x":...,"z":...})");
        }
        if (holdsContainers) return;
        const bool isEmptyList = isOutermost && scalars.empty() && wanted() != Wanted::positions;
        if (!isEmptyList) return rows_.addUnnamed(scalars);
        rows_.allowNone();
        if (++seedLists_ == 2 && rows_.count() != 0)
            throw BadText("a second array: if each is [x,z,seed], add --columns 3");
    }
    // NOLINTEND(misc-no-recursion)

    void readSeed(json::value& item) {
        const std::string_view seed = tokenOf(item);
        rows_.moveTo(line_);
        rows_.addSeed(seed);
    }

    void readObject(json::object object) {
        std::vector<std::string> names;
        std::vector<std::string_view> values;
        for (json::field field : object) {
            names.push_back(plainName(field.unescaped_key().value()));
            values.push_back(tokenOf(field.value()));
        }
        const std::optional<ColumnChoice> columns =
            chooseColumns(names, rows_.options().units, wanted());
        if (!columns && std::ranges::count(names, "slimechunks") != 0)
            throw BadText("SeedInfo can only be the FILE of `crack`, with nothing above it");
        if (!columns) {
            throw BadText(wanted() == Wanted::seeds
                              ? R"(a JSON object needs the key "seed")"
                              : R"(a JSON object needs the keys "x" and "z")");
        }
        rows_.addChosen(values, *columns);
    }

    PositionRows& rows_;
    json::parser parser_;
    const char* lastSeen_ = nullptr;
    u64 line_ = 0;
    u64 seedLists_ = 0;
};

JsonPositions::JsonPositions(LineReader& file, PositionRows& rows)
    : file_(file), parser_(std::make_unique<Parser>(rows)) {}

JsonPositions::~JsonPositions() = default;

bool JsonPositions::startsIn(std::string_view line) {
    if (!line.starts_with('[') && !line.starts_with('{')) return false;
    const std::string_view rest = trimmed(line.substr(1));
    if (line.front() == '{') return rest.empty() || rest.front() == '"' || rest.front() == '}';
    return rest.empty() || rest.front() == '[' || rest.front() == '{';
}

void JsonPositions::read(std::string_view firstLine) {
    const u64 line = file_.lineNumber();
    gatherJson(file_, firstLine, parser_->text);
    parse(line);
}

void JsonPositions::readPart(std::string_view text, u64 line) {
    parser_->text = text;
    parse(line);
}

void JsonPositions::parse(u64 line) {
    try {
        parser_->parse(line);
    } catch (const BadText& error) {
        file_.fail(parser_->line(), error.what());
    } catch (const simdjson::simdjson_error& error) {
        file_.fail(parser_->line(), fmt::format("bad JSON: {}", error.what()));
    }
}

}  // namespace slime
