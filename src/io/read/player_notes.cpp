#include "io/read/player_notes.h"

#include <algorithm>
#include <cctype>
#include <functional>

#include "io/read/header.h"
#include "io/text/line_reader.h"
#include "io/text/messages.h"
#include "io/text/unicode.h"

namespace slime {
namespace {

using Words = std::vector<std::string_view>;

// F3 shows XYZ, Block and Chunk in that order.
constexpr u32 kAfterChunkLine = 4;

// Cuts off the start of the text, as far as the bytes pass the test.
template <class Test>
std::string_view takeWhile(std::string_view& text, Test test) {
    const std::string_view taken(text.begin(), std::ranges::find_if_not(text, test));
    text.remove_prefix(taken.size());
    return taken;
}

auto isOneOf(std::string_view bytes) {
    return [bytes](char byte) { return contains(bytes, {&byte, 1}); };
}

bool isInWord(char byte) { return std::isalnum(u8(byte)) != 0; }

bool startsWithNumber(std::string_view text) {
    return hasDigit(text.substr(0, text.starts_with('-') || text.starts_with('+') ? 2 : 1));
}

// A comma inside a number stays there, to be refused.
std::string_view takeValue(std::string_view& text) {
    size_t end = text.find_first_of(" \t,;/|)]}");
    while (end < text.size() && text[end] == ',' && hasDigit(text.substr(end + 1, 1)))
        end = text.find_first_of(" \t,;/|)]}", end + 1);
    const std::string_view value = text.substr(0, end);
    text.remove_prefix(value.size());
    return value;
}

Words numbersAfter(std::string_view text, std::string_view label) {
    Words numbers;
    if (!contains(text, label)) return numbers;
    text.remove_prefix(text.find(label) + label.size());
    while (true) {
        takeWhile(text, isOneOf(" \t,/"));
        if (!startsWithNumber(text) && !text.starts_with('~')) return numbers;
        numbers.push_back(takeValue(text));
    }
}

// The game rounds a player's place to the digits that it shows, and keeps the sign of -0.00.
std::string blockShownAs(std::string_view place) {
    const size_t point = std::min(place.find('.'), place.size());
    const std::string_view fraction = place.substr(std::min(point + 1, place.size()));
    const i64 whole = parseInteger(place.substr(0, point));
    if (fraction.find_first_not_of("0123456789") != std::string_view::npos) parseInteger(place);
    const bool isWhole = fraction.find_first_not_of('0') == std::string_view::npos;
    if (isWhole && fraction.size() >= 2 && whole != 0 && whole % 16 == 0) {
        fail<BadText>(
            "{} is rounded, and may be in either of two chunks: step off the edge, or write the "
            "block's number",
            quote(place));
    }
    const bool liesBelow = place.starts_with('-') && !fraction.empty() && (!isWhole || whole == 0);
    return std::to_string(i64(u64(whole) - (liesBelow ? 1 : 0)));
}

PlayerNote blockAt(std::string_view x, std::string_view z, std::string_view y = "") {
    PlayerNote note{{"x", "z"}, {blockShownAs(x), blockShownAs(z)}, Units::blocks};
    if (y.empty()) return note;
    note.names.emplace_back("y");
    note.values.emplace_back(y);
    return note;
}

// F3+C, or a plain /tp.
std::optional<PlayerNote> teleportIn(std::string_view text) {
    for (const std::string_view command : {"tp @s ", "tp @p ", "/tp "}) {
        const Words place = numbersAfter(text, command);
        if (place.size() != 3 && place.size() != 5) continue;
        PlayerNote note = blockAt(place[0], place[2], place[1]);
        constexpr std::string_view kInDimension = "execute in ";
        if (const size_t at = text.find(kInDimension); at != std::string_view::npos) {
            text.remove_prefix(at + kInDimension.size());
            note.names.emplace_back("dimension");
            note.values.emplace_back(takeValue(text));
        }
        return note;
    }
    return std::nullopt;
}

std::optional<PlayerNote> debugScreenIn(std::string_view text) {
    for (u32 line = 0; const std::string_view label : {"xyz:", "block:", "chunk:"}) {
        ++line;
        Words place = numbersAfter(text, label);
        if (place.size() != 2 && place.size() != 3) continue;
        if (label != "chunk:") {
            PlayerNote note =
                blockAt(place.front(), place.back(), place.size() == 3 ? place[1] : "");
            note.debugLine = line;
            return note;
        }
        // Up to 1.18.1, the place within the chunk comes first.
        const Words outer = numbersAfter(text, " in ");
        const bool isOld = outer.size() == 3 && place.size() == 3;
        if (isOld) place = outer;
        // Anyone may write "chunk:" before the blocks of a slime chunk.
        const bool isTheGames = isOld || contains(text, ".mca");
        return PlayerNote{{"chunkx", "chunkz"},
                          {std::string(place.front()), std::string(place.back())},
                          isTheGames ? std::optional(Units::chunks) : std::nullopt,
                          0,
                          line};
    }
    return std::nullopt;
}

// As seed maps name a chunk: "Chunk (3, -5) (48, -80) to (63, -65)".
std::optional<PlayerNote> chunkAndRangeIn(std::string_view line) {
    // A spreadsheet cuts it at its commas.
    std::string parted(line);
    std::ranges::replace_if(parted, isOneOf(",;\""), ' ');
    const std::string_view text = parted;
    const Words chunk = numbersAfter(text, "chunk (");
    const std::string_view range = chunk.size() == 2 ? text.substr(text.find("chunk (") + 7) : text;
    const Words corner = numbersAfter(range, "(");
    const Words opposite = numbersAfter(range, ") to (");
    const bool hasRange = corner.size() == 2 && opposite.size() == 2;
    const auto chunkOfCorner = [&](size_t axis) {
        return parseCoordinate(corner[axis], Units::blocks);
    };
    if (chunk.size() != 2) {
        // The range alone, on a line of its own.
        const auto spansChunk = [&](size_t axis) {
            return asInteger(corner[axis]) == i64{chunkOfCorner(axis)} * 16 &&
                   asInteger(opposite[axis]) == i64{chunkOfCorner(axis)} * 16 + 15;
        };
        if (!hasRange || !spansChunk(0) || !spansChunk(1)) return std::nullopt;
        return PlayerNote{
            {"x", "z"}, {corner.begin(), corner.end()}, Units::blocks, 0, kAfterChunkLine};
    }
    if (hasRange &&
        (chunkOfCorner(0) != parseInteger(chunk[0]) || chunkOfCorner(1) != parseInteger(chunk[1])))
        throw BadText("the blocks on this line are not those of its chunk");
    return PlayerNote{
        {"chunkx", "chunkz"}, {chunk.begin(), chunk.end()}, Units::chunks, 0, kAfterChunkLine - 1};
}

Words fieldsOf(std::string_view line, char delimiter) {
    Words fields;
    for (; !line.empty(); line.remove_prefix(std::min<size_t>(1, line.size())))
        fields.push_back(takeWhile(line, [&](char byte) { return byte != delimiter; }));
    return fields;
}

// A waypoint of Xaero's minimap that was shared in the chat. Its last field names the dimension.
std::optional<PlayerNote> sharedWaypointIn(std::string_view text) {
    const size_t start = std::min(text.find("xaero-waypoint:"), text.find("xaero_waypoint:"));
    if (start == std::string_view::npos) return std::nullopt;
    const Words fields = fieldsOf(text.substr(start), ':');
    if (fields.size() < 6) return std::nullopt;
    PlayerNote note = blockAt(fields[3], fields[5], fields[4]);
    const std::string_view world = fields.back();
    note.names.emplace_back("dimension");
    note.values.emplace_back(contains(world, "dim%-1") || contains(world, "dim%1") ? "nether or end"
                                                                                   : world);
    return note;
}

// The rows of Xaero's minimap and of slimefinder, and the lines without a chunk that they,
// VoxelMap, Excel and F3 write.
std::optional<PlayerNote> toolRowIn(std::string_view line) {
    for (const std::string_view start :
         {"sets:", "subworlds:", "oldNorthWorlds:", "seeds:", "block-position;", "sep="})
        if (line.starts_with(start)) return PlayerNote{};
    for (const std::string_view start :
         {"Chunk-relative:", "Section-relative:", "Facing:", "Biome:"})
        if (line.starts_with(start))
            return PlayerNote{.names = {}, .values = {}, .debugLine = kAfterChunkLine};
    const char delimiter = line.starts_with("waypoint:") ? ':' : ';';
    const Words fields = fieldsOf(line, delimiter);
    if (delimiter == ':' && fields.size() >= 6) {
        const bool marksDeath = fields.size() >= 9 && (fields[8] == "1" || fields[8] == "2");
        return marksDeath ? PlayerNote{} : blockAt(fields[3], fields[5], fields[4]);
    }
    if (fields.size() != 4 || !contains(fields[0], ",") || !contains(fields[1], "c") ||
        !contains(fields[3], "/"))
        return std::nullopt;
    const size_t comma = fields[0].find(',');
    return blockAt(fields[0].substr(0, comma), fields[0].substr(comma + 1));
}

// Takes the value that follows a word, if that word is a label.
// Says whether another number follows that one.
bool takeLabelled(const std::string& name, std::string_view& text, PlayerNote& note) {
    std::string_view rest = text;
    const std::string_view between = takeWhile(rest, isOneOf(" \t:=[()\"'"));
    const bool takesNumber = isKnownName(name) && !qualifiesRow(name) && startsWithNumber(rest);
    std::string_view ahead = rest;
    // In "Slime: x=3 z=5", the first word is no label.
    const bool takesWord = qualifiesRow(name) &&
                           between.find_first_of(":=") != std::string_view::npos &&
                           (name.starts_with("dim") || asFlag(takeValue(ahead)));
    if (between.empty() || !(takesWord || takesNumber)) return false;
    note.names.push_back(name);
    note.values.emplace_back(takeValue(rest));
    text = rest;
    takeWhile(rest, isOneOf(" \t/"));
    return takesNumber && startsWithNumber(rest);
}

bool isFullWaypoint(std::string_view text) {
    return (text.starts_with("name:") && contains(text, ",enabled:")) ||
           (text.starts_with('[') && (contains(text, "dim:") || contains(text, "name:")));
}

// VoxelMap's and JourneyMap's waypoints are labelled too.
std::optional<PlayerNote> labelsIn(std::string_view text) {
    const bool isWaypoint =
        isFullWaypoint(text) || contains(text, "[x:") || contains(text, "[name:");
    PlayerNote note;
    if (isFullWaypoint(text)) note.units = Units::blocks;
    if (!isWaypoint) text = withoutComment(text);
    bool hasSplitNumber = false;
    for (std::string before; !text.empty();) {
        takeWhile(text, std::not_fn(isInWord));
        const std::string word(takeWhile(text, isInWord));
        if (startsWithNumber(word) && !isWaypoint) ++note.strayNumbers;
        if (isWaypoint && word == "name") takeWhile(text, [](char byte) { return byte != ','; });
        const size_t labels = note.names.size();
        // Such as "Chunk X", but not "Farm C x".
        const bool isOneName = before.size() + word.size() > 2 && isKnownName(before + word);
        hasSplitNumber |= takeLabelled(
            word == "worldseed" ? "seed" : (isOneName ? before : "") + word, text, note);
        before = note.names.size() == labels ? word : "";
    }
    if (!namesBothAxes(note.names) && std::ranges::count(note.names, "seed") == 0)
        return std::nullopt;
    note.suggestsBlocks =
        isWaypoint ||
        std::ranges::count(note.names, "y") + std::ranges::count(note.names, "dim") != 0;
    if (hasSplitNumber) throw BadText("a label is followed by more than one number");
    return note;
}

}  // namespace

std::optional<PlayerNote> parsePlayerNote(std::string_view line) {
    constexpr size_t kMaxNoteBytes = 4096;
    line = trimmed(line);
    if (line.size() > kMaxNoteBytes) return std::nullopt;
    // A spreadsheet puts a line with commas in quotes.
    if (line.size() >= 2 && line.starts_with('"') && line.find('"', 1) == line.size() - 1)
        line = line.substr(1, line.size() - 2);
    if (std::optional<PlayerNote> row = toolRowIn(line)) return row;
    const std::string text = lowerCase(folded(line));
    if (std::optional<PlayerNote> note = sharedWaypointIn(text)) return note;
    if (std::optional<PlayerNote> note = chunkAndRangeIn(withoutComment(text))) return note;
    if (std::optional<PlayerNote> note = labelsIn(text)) return note;
    if (std::optional<PlayerNote> note = teleportIn(withoutComment(text))) return note;
    return debugScreenIn(withoutComment(text));
}

RemarkedPairs splitOffRemark(std::string_view line) {
    const std::string text = folded(withoutComment(line));
    std::string_view rest = text;
    RemarkedPairs parts;
    size_t words = 0;
    size_t colonPairs = 0;
    for (; !rest.empty(); ++words) {
        parts.pairs += takeWhile(rest, isOneOf(" \t,;)"));
        const std::string_view word = rest.substr(0, rest.find_first_of(" \t"));
        if (!hasDigit(word)) break;
        if (std::ranges::count(word, ':') == 1 && !word.ends_with(':')) ++colonPairs;
        parts.pairs += word;
        rest.remove_prefix(word.size());
    }
    parts.remark = rest;
    if (colonPairs != words || words == 0) return parts;
    for (size_t i = 0; i < parts.pairs.size(); ++i) {
        const bool endsPair =
            isOneOf(",;")(parts.pairs[i]) && !hasDigit(parts.pairs.substr(i + 1, 1));
        if (endsPair || parts.pairs[i] == ':') parts.pairs[i] = ' ';
    }
    return parts;
}

}  // namespace slime
