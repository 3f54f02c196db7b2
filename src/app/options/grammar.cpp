#include "app/options/grammar.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <deque>
#include <map>
#include <sstream>

#include "app/console.h"
#include "platform/version.h"

namespace slime {

struct Command::Tree {
    CLI::App root;
    std::map<const CLI::App*, Action> actions;
    std::map<const CLI::App*, std::vector<std::string>> examples;
    // By the name of the command that takes it.
    std::map<std::string, std::vector<std::string>*> rests;
    struct Declared {
        const CLI::App* app;
        const CLI::Option* option;
        OptionTraits traits;
        std::string form;
    };
    std::deque<Declared> options;
    bool isQuiet = false;
};

Option Command::described(CLI::Option* option, const std::string& form) const {
    if (!heading_.empty()) option->group(heading_);
    tree_->options.push_back({app_, option, {}, form});
    return {option->type_name(form), &tree_->options.back().traits};
}

Option Option::needs(Option other) const { return {option_->needs(other.option_), traits_}; }
Option Option::excludes(Option other) const { return {option_->excludes(other.option_), traits_}; }
Option Option::required() const { return {option_->required(), traits_}; }
Option Option::atMost(int values) const { return {option_->expected(1, values), traits_}; }

Option Option::oneOf(std::vector<std::string> choices) const {
    traits_->choices = choices;
    return {option_->check(CLI::IsMember(std::move(choices))), traits_};
}

Command Command::addCommand(const std::string& name, const std::string& summary) const {
    app_->require_subcommand(0, 1);
    return {tree_, app_->add_subcommand(name, summary)};
}

std::string Command::name() const { return app_->get_name(); }

Command Command::under(const std::string& heading) const {
    Command headed = *this;
    headed.heading_ = heading;
    return headed;
}

Option Command::flag(const std::string& name, bool& value, const std::string& help) const {
    return described(app_->add_flag(name, value, help), "");
}

Option Command::value(const std::string& name, std::optional<std::string>& value,
                      const std::string& form, const std::string& help) const {
    const auto store = [&value](const std::string& text) { value = text; };
    return described(app_->add_option_function<std::string>(name, store, help), form);
}

Option Command::value(const std::string& name, std::string& value, const std::string& form,
                      const std::string& help) const {
    return described(app_->add_option(name, value, help), form);
}

Option Command::values(const std::string& name, std::vector<std::string>& values,
                       const std::string& form, const std::string& help) const {
    CLI::Option* option = app_->add_option(name, values, help);
    if (name.starts_with('-')) option->allow_extra_args(false);
    return described(option, form);
}

void Command::rest(std::vector<std::string>& words) const {
    tree_->rests[app_->get_name()] = &words;
}

std::vector<GivenOption> Command::given() const {
    std::vector<GivenOption> all;
    for (const auto& [owner, option, traits, form] : tree_->options) {
        if (owner != app_) continue;
        const std::string name = option->nonpositional() ? option->get_name() : "";
        if (option->get_expected_max() != 0)
            for (const std::string& value : option->results()) all.push_back({traits, name, value});
        else if (option->count() != 0 && option->as<bool>())
            all.push_back({traits, name, {}});
    }
    return all;
}

// NOLINTNEXTLINE(misc-no-recursion): commands nest two deep.
CommandHelp Command::help() const {
    CommandHelp help{
        app_ == &tree_->root ? "" : name(), app_->get_description(), tree_->examples[app_], {}, {}};
    for (const auto& [owner, option, traits, form] : tree_->options)
        if (owner == app_)
            help.options.push_back({option->get_name(), form, option->get_description(), traits});
    for (CLI::App* command : app_->get_subcommands({}))
        help.commands.push_back(Command(tree_, command).help());
    return help;
}

void Command::examples(const std::vector<std::string>& arguments) const {
    tree_->examples[app_] = arguments;
    std::string text = arguments.size() == 1 ? "Example:" : "Examples:";
    for (const std::string& example : arguments) text += "\n  pipeline_bench " + example;
    app_->footer(text);
}

void Command::runs(Action action) const {
    flag("--quiet", tree_->isQuiet, "Print only errors on standard error");
    tree_->actions[app_] = std::move(action);
}

Grammar::Grammar(const std::string& summary) : tree_(std::make_unique<Command::Tree>()) {
    tree_->root.name("pipeline_bench")->description(summary);
    // There, a path or a text seed that starts with a slash would be taken for an option.
    tree_->root.allow_windows_style_options(false);
    tree_->root.set_version_flag("--version",
                                 fmt::format("pipeline_bench {} (commit {})", kVersion, kCommit));
}

Grammar::~Grammar() = default;

Command Grammar::root() const { return {tree_.get(), &tree_->root}; }

std::vector<std::string> Grammar::commandNames() const {
    std::vector<std::string> names;
    for (const CLI::App* command : tree_->root.get_subcommands({}))
        names.push_back(command->get_name());
    return names;
}

std::optional<Command> Grammar::namedCommand() const {
    const std::vector<CLI::App*> named = tree_->root.get_subcommands();
    if (named.empty()) return std::nullopt;
    return Command(tree_.get(), named.front());
}

Command::Action Grammar::parse(std::span<const std::string> arguments) const {
    const auto dashes = std::ranges::find(arguments, "--");
    const std::vector<std::string> names = commandNames();
    const auto command = std::find_first_of(arguments.begin(), dashes, names.begin(), names.end());
    if (dashes != arguments.end() && tree_->rests.contains(*command)) {
        tree_->rests[*command]->assign(dashes + 1, arguments.end());
        arguments = {arguments.begin(), dashes};
    }
    try {
        tree_->root.parse(std::vector(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::Success& helpOrVersion) {
        std::ostringstream text;
        tree_->root.exit(helpOrVersion, text);
        return [text = text.str()] {
            standardOutput().write(text);
            return ExitStatus::complete;
        };
    } catch (const CLI::ParseError& error) {
        throw UsageError(std::string(error.what()) + " (see --help)");
    }
    if (tree_->isQuiet) beQuiet();
    const CLI::App* named = &tree_->root;
    while (!named->get_subcommands().empty()) named = named->get_subcommands().front();
    return tree_->actions[named];
}

}  // namespace slime
