#include "app/commands/commands.h"
#include "app/options/world_options.h"
#include "map/server.h"
#include "platform/desktop.h"
#include "platform/signals.h"

namespace slime {
namespace {

struct MapOptions {
    CommonOptions common;
    WorldOptions world;
    Typed port;
    bool noBrowser = false;
};

map::MapSettings settingsOf(const MapOptions& asked) {
    map::MapSettings settings{u16(integerOption("--port", asked.port.value_or("0"), 0, 65'535)),
                              asked.common.deviceChoice(), userFolders(), asked.world.savePath};
    const auto [seed, choice] = asked.world.parsed();
    if (choice.edition == Edition::bedrock && !choice.save)
        settings.fields.emplace_back("edition", "bedrock");
    else if (seed && (asked.world.pastedSeed || asked.world.seedText))
        settings.fields.emplace_back("seed", std::to_string(seed->number));
    if (choice.version) settings.fields.emplace_back("minecraft", choice.version->name);
    if (choice.type) settings.fields.emplace_back("world-type", choice.generator().typeName());
    if (asked.common.slimeSeed)
        settings.fields.emplace_back("slime-seed",
                                     std::to_string(asked.common.rule(choice).slimeSeed()));
    return settings;
}

ExitStatus mapCommand(const MapOptions& asked) {
    const auto onListening = [&](const std::string& address) {
        standardOutput().write(address + '\n');
        const bool isOpen = !asked.noBrowser && openInBrowser(address);
        note("{} Leave this window open while you use it. Ctrl-C ends it.",
             isOpen ? "The map opens in your browser, at that address."
                    : "Open that address in a browser for the map.");
    };
    const map::MapSettings settings = settingsOf(asked);
    map::serve(settings, onListening, deferStopSignal());
    return ExitStatus::complete;
}

}  // namespace

ExitStatus openMap() { return mapCommand({}); }

void addMapCommand(const Command& program) {
    const auto asked = std::make_shared<MapOptions>();
    const Command command =
        program.addCommand("map", "Open a map of slime chunks and farms in your browser");
    asked->world.addTo(command, "The world to start with");
    addRuleOption(command, asked->common);
    command.value("--port", asked->port, "N", "Listen on this port (default: any that is free)");
    command.flag("--no-browser", asked->noBrowser, "Only print the address");
    const Command device = command.under("The device");
    addGpuOptions(device, asked->common);
    addThreadsOption(device, asked->common);
    command.examples({"map", "map --seed 1234"});
    command.runs([asked] { return mapCommand(*asked); });
}

}  // namespace slime
