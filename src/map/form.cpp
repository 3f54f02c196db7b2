#include "map/form.h"

#include <fmt/ranges.h>

#include "io/text/messages.h"
#include "io/text/shell_words.h"
#include "platform/process.h"

namespace slime::map {
namespace {

// Both cmd and PowerShell take double quotes, and PowerShell would split a bare list at its commas.
std::string windowsWord(const std::string& word) {
    if (isPlainWord(word) && word.find_first_of(",%@") == std::string::npos) return word;
    std::string quoted = "\"";
    for (const char byte : word) quoted.append(byte == '"' ? 2 : 1, byte);
    return quoted += '"';
}

}  // namespace

Form::Form(std::string_view body, SaveShelf& shelf) : shelf_(shelf) {
    const auto refuseNesting = [](int depth, nlohmann::json::parse_event_t /*event*/,
                                  const nlohmann::json& /*value*/) {
        if (depth > 1) fail("a request is one JSON object of strings");
        return true;
    };
    try {
        fields_ = nlohmann::json::parse(body, refuseNesting).get<decltype(fields_)>();
    } catch (const nlohmann::json::exception&) {
        fail("a request is one JSON object of strings");
    }
}

std::string Form::text(const std::string& name) const {
    const auto found = fields_.find(name);
    return found == fields_.end() ? "" : found->second;
}

void Form::addOption(const std::string& name, const std::string& value) {
    // Or it would pass for an option itself.
    if (value.starts_with('-') && !hasDigit(value.substr(1, 1)))
        return addWord("--" + name + '=' + value);
    addWord("--" + name);
    addWord(value);
}

Typed Form::option(const std::string& name) {
    std::string value = text(name);
    if (value.empty()) return std::nullopt;
    addOption(name, value);
    return value;
}

bool Form::flag(const std::string& name) {
    if (!text(name).empty()) addWord("--" + name);
    return !text(name).empty();
}

NamedWorld Form::world(bool isFresh) {
    std::optional<SaveShelf::Entry> entry;
    if (!text("save").empty()) entry = shelf_.at(text("save"), isFresh);
    if (entry) notes.sayEach(entry->save.notes);
    if (entry && !entry->path.empty()) addOption("save", entry->path.string());
    // The command line cannot name a save that was dropped, and so says what is in it.
    if (entry && entry->path.empty() && entry->save.level.edition == Edition::bedrock) {
        addOption("edition", "bedrock");
    } else if (entry && entry->path.empty()) {
        const Level& level = entry->save.level;
        for (const auto& [name, value] : {std::pair("seed", std::to_string(level.seed)),
                                          {"minecraft", level.generator.version.name},
                                          {"world-type", level.generator.typeName()}})
            if (text(name).empty()) addOption(name, value);
    }
    const TypedWorld typed{option("seed"), option("seed-text"), option("minecraft"),
                           option("world-type"), option("edition")};
    return typed.parsedWith(entry ? std::optional(entry->save) : std::nullopt, notes);
}

FarmScore Form::score() {
    return TypedScore{option("mask"), option("height"), option("floors"), option("range"),
                      option("spawn-range")}
        .parsed();
}

TypedArea Form::area(const NamedWorld& named) {
    const std::optional<Save>& save = named.choice.save;
    const bool usesSpawn =
        text("center") == "spawn" || (text("center") + text("radius") + text("world")).empty();
    if (save && save->folder.empty()) {
        const std::optional<Block> place = usesSpawn ? save->level.spawn : save->level.player;
        if (place && (usesSpawn || text("center") == "player"))
            fields_["center"] = fmt::format("{},{}", place->x, place->z);
    }
    addWord("--blocks");
    return {option("at"), {}, option("radius"), option("center"), option("shape"), flag("world")};
}

View Form::view(bool isFresh) {
    const auto [seed, choice] = world(isFresh);
    if (!seed) fail("--seed: type a seed, or choose a save");
    return {seed->number, choice, score(), rule(choice)};
}

std::string Form::commandLine(const std::string& command) const {
    if (runsShellScripts()) return fmt::format("pipeline_bench {} {}", command, shellWords(words_));
    std::string line = ".\\pipeline_bench " + command;
    for (const std::string& word : words_) line += ' ' + windowsWord(word);
    return line;
}

}  // namespace slime::map
