#include "app/commands/commands.h"
#include "app/options/output_paths.h"
#include "app/options/world_options.h"
#include "app/printer.h"

namespace slime {
namespace {

struct CrackOptions {
    void addTo(const Command& command);
    // These read the files.
    ObservationFile readChunks() const;
    CrackRequest request() const;

    CommonOptions common;
    WorldOptions world;
    std::string file;
    Typed errors;
    std::vector<std::string> notSlimeFiles;
    Typed notSlimeErrors;
    Typed surveyed;
    Typed candidates;
    Typed hashedSeed;
    Typed suggest;
    ResultOptions result;
};

void CrackOptions::addTo(const Command& command) {
    command.value("FILE", file, "", "Slime chunks: positions, SeedInfo JSON or pruby's list")
        .required()
        .isPath();
    command.value("--errors", errors, "K|auto",
                  "Up to K of them may be wrong, or the fewest that leave a seed (default: as FILE "
                  "says, or 0)");
    command.values("--not-slime", notSlimeFiles, "F", "Chunks known not to be slime").isPath();
    command.value("--not-slime-errors", notSlimeErrors, "K", "Up to K of those may be wrong");
    command.value("--surveyed", surveyed, "X0,Z0,X1,Z1", "No other chunk in this box is slime");
    command.value("--candidates", candidates, "F", "Test only the seeds in F").isPath();
    command.value("--hashed-seed", hashedSeed, "H",
                  "Only the 64-bit seeds with this hash, which servers send");
    world.addSeedTo(command, "Find a server's seed-slime, in this world");
    addRuleOption(command, common);
    addReaderOptions(command, common);
    const Command results = command.under("Results");
    results.value("--suggest", suggest, "N",
                  "In place of the seeds, the N chunks that best tell them apart");
    addResultOptions(results, result, {"seeds", "json", "csv", "jsonl", "excel"});
    addDeviceOptions(command, common);
}

ObservationFile CrackOptions::readChunks() const {
    ReadOptions reading = common.readOptions(Wanted::positions);
    reading.maxPositions = kMaxObservedChunks;
    reading.keepsLines = reading.keepsBlocks = true;
    ObservationFile observed = readObservations(file, reading);
    printNotes(observed.notes);
    for (const std::string& path : notSlimeFiles) {
        const PositionList list = CommonOptions::listIn({&path, 1}, reading);
        // A file that marks some chunks as not slime says that the others are.
        for (size_t row = 0; row < list.positions.size(); ++row) {
            const bool isSlime =
                !list.notSlimeRows.empty() && !std::ranges::binary_search(list.notSlimeRows, row);
            (isSlime ? observed.seen.slime : observed.seen.notSlime)
                .chunks.push_back(list.positions[row]);
        }
        reading.maxPositions -= list.positions.size();
        observed.listings.push_back({path, list});
    }
    return observed;
}

CrackRequest CrackOptions::request() const {
    if (std::ranges::count(notSlimeFiles, "-") + int{file == "-"} + int{candidates == "-"} > 1)
        fail("only one file can be standard input");
    const auto [seed, choice] = world.parsed();
    CrackRequest request{
        .observed = readChunks(),
        .units = common.units(),
        .errors = errors == "auto" ? std::nullopt : numberOption("--errors, unless auto,", errors),
        .notSlimeErrors = numberOption("--not-slime-errors", notSlimeErrors),
        .findsErrors = errors == "auto",
        .hashedSeed = numberOption("--hashed-seed", hashedSeed),
        .suggestions = numberOption("--suggest", suggest),
        .namesEveryRejection = !stderrIsTerminal(),
        .rule = common.rule(choice),
        .fullSeeds = result.fullSeeds,
        .kernels = common.forcedKernels()};
    if (seed) request.world = seed->number;
    if (surveyed) request.surveyed = boxOption("--surveyed", *surveyed, common.units());
    if (candidates) {
        const PositionList list =
            CommonOptions::listIn({&*candidates, 1}, {.wanted = Wanted::seeds});
        request.candidates.emplace(list.seeds.begin(), list.seeds.end());
    }
    return request;
}

}  // namespace

void addCrackCommand(const Command& program) {
    const auto typed = std::make_shared<CrackOptions>();
    const Command command =
        program.addCommand("crack", "List every seed that fits the slime chunks that you saw");
    typed->addTo(command);
    command.examples({"crack data/seen-slime.txt",
                      "crack data/seen-slime.txt --errors auto --full-seeds",
                      "crack data/seen-slime.txt --suggest 10",
                      "crack data/seen-slime.txt --seed -5025562857975149833"});
    command.runs([typed, command] {
        if (typed->suggest) typed->result.usualFormat = "csv";
        checkOutputPath(typed->result, command.given(), {});
        return Printer({.result = typed->result})
            .print(typed->request(), typed->common.deviceChoice());
    });
}

}  // namespace slime
