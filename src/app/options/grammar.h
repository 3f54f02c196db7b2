// How a command declares its options. Only grammar.cpp sees CLI11, which is slow to compile.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "app/exit_status.h"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace slime {

// Which part of a Slurm job an option goes to. None takes those for one run, and the job has its
// own run directory.
enum class Use : u8 { search, result, oneRun, directory };

struct OptionTraits {
    Use use = Use::search;
    bool isPath = false;
    std::vector<std::string> choices = {};
};

// One option as it was parsed. A flag has no value, and a positional argument no name.
struct GivenOption : OptionTraits {
    std::string name;
    std::optional<std::string> value;
};

// What the manual and the shell's completion are made from.
struct OptionHelp {
    // With its dashes, unless it is a positional argument.
    std::string name;
    // Empty for a flag.
    std::string form;
    std::string text;
    OptionTraits traits;

    bool isPositional() const { return !name.starts_with('-'); }
};

struct CommandHelp {
    // Empty for the program itself.
    std::string name;
    std::string summary;
    std::vector<std::string> examples;
    std::vector<OptionHelp> options;
    std::vector<CommandHelp> commands;
};

class Option {
public:
    Option(CLI::Option* option, OptionTraits* traits) : option_(option), traits_(traits) {}

    Option isFor(Use use) const { return traits_->use = use, *this; }
    Option isPath() const { return traits_->isPath = true, *this; }

    Option needs(Option other) const;
    Option excludes(Option other) const;
    Option oneOf(std::vector<std::string> choices) const;
    Option required() const;
    Option atMost(int values) const;

private:
    CLI::Option* option_;
    OptionTraits* traits_;
};

// A name without dashes is a positional argument. `form` stands for the value in the help.
class Command {
public:
    using Action = std::function<ExitStatus()>;

    Command addCommand(const std::string& name, const std::string& summary) const;
    std::string name() const;
    // The same command, with what is added to it listed under this heading.
    Command under(const std::string& heading) const;

    Option flag(const std::string& name, bool& value, const std::string& help) const;
    Option value(const std::string& name, std::optional<std::string>& value,
                 const std::string& form, const std::string& help) const;
    Option value(const std::string& name, std::string& value, const std::string& form,
                 const std::string& help) const;
    // An option that may be repeated, or any number of positional arguments.
    Option values(const std::string& name, std::vector<std::string>& values,
                  const std::string& form, const std::string& help) const;

    // All that follows --, exactly as it was typed.
    void rest(std::vector<std::string>& words) const;
    // Once it is parsed, its options in the order of their declarations.
    std::vector<GivenOption> given() const;
    // With the commands below it.
    CommandHelp help() const;

    void examples(const std::vector<std::string>& arguments) const;
    // The action is kept, with all that it has captured, for as long as the grammar. This also
    // gives the command --quiet.
    void runs(Action action) const;

private:
    friend class Grammar;
    struct Tree;

    Option described(CLI::Option* option, const std::string& form) const;
    Command(Tree* tree, CLI::App* app) : tree_(tree), app_(app) {}

    Tree* tree_;
    CLI::App* app_;
    std::string heading_;
};

struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

class Grammar {
public:
    explicit Grammar(const std::string& summary);
    Grammar(const Grammar&) = delete;
    Grammar& operator=(const Grammar&) = delete;
    ~Grammar();

    Command root() const;
    std::vector<std::string> commandNames() const;
    // Once it is parsed. Of nested commands, the outer one.
    std::optional<Command> namedCommand() const;

    // Returns the action of the command that is named, or one that prints the help or the version.
    // It is empty for a command that runs nothing. Throws UsageError.
    Command::Action parse(std::span<const std::string> arguments) const;

private:
    std::unique_ptr<Command::Tree> tree_;
};

}  // namespace slime
