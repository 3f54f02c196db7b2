// What a page sends: fields with the names and the text of the command line's options.
#pragma once

#include "api/typed.h"
#include "api/views.h"
#include "map/save_shelf.h"

namespace slime::map {

// It remembers the fields that are asked for, and so knows the command line that says the same.
class Form {
public:
    // From a JSON object of strings. Throws for anything else.
    Form(std::string_view body, SaveShelf& shelf);

    // An empty field counts as none.
    Typed option(const std::string& name);
    bool flag(const std::string& name);
    // These are no options.
    std::string text(const std::string& name) const;
    void addWord(std::string word) { words_.push_back(std::move(word)); }

    // With `isFresh`, a save is read again.
    NamedWorld world(bool isFresh);
    SlimeRule rule(const WorldChoice& choice) { return ruleOption(option("slime-seed"), choice); }
    FarmScore score();
    // In blocks.
    TypedArea area(const NamedWorld& named);
    // Throws unless it names a world.
    View view(bool isFresh);

    std::string commandLine(const std::string& command) const;

    // On how the seed was read.
    NoteList notes;

private:
    void addOption(const std::string& name, const std::string& value);

    std::map<std::string, std::string> fields_;
    SaveShelf& shelf_;
    std::vector<std::string> words_;
};

}  // namespace slime::map
