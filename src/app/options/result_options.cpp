#include "app/options/result_options.h"

#include "io/text/messages.h"

namespace slime {

Format ResultOptions::formatFor(bool counts) const {
    Format named = Format::csv;
    if (format == "jsonl") named = Format::jsonl;
    if (format == "seeds") named = Format::seeds;
    if (format == "json") named = Format::json;
    if (counts && holdsSeeds(named))
        throw std::runtime_error("--count lists no seeds, so its --format is csv or jsonl");
    return named;
}

Listing ResultOptions::listingFor(bool counts) const {
    if (counts && worlds) throw std::runtime_error("--count lists no seeds, so it has no --worlds");
    if (counts) return Listing::counts;
    return worlds ? Listing::worlds : Listing::seeds;
}

std::vector<std::string> ResultOptions::arguments() const {
    std::vector<std::string> words;
    if (format) words.insert(words.end(), {"--format", *format});
    if (output) words.insert(words.end(), {"--output", *output});
    if (force) words.emplace_back("--force");
    if (worlds) words.emplace_back("--worlds");
    return words;
}

void addResultOptions(const Command& command, ResultOptions& options) {
    command.value("--format", options.format, "F", "(default csv)")
        .oneOf({"csv", "jsonl", "seeds", "json"});
    command.flag("--worlds", options.worlds,
                 "List the 64-bit seeds that a blank seed box can roll");
    command.value("--output", options.output, "F",
                  "Write to F, which is F.partial until it is whole");
    command.flag("--force", options.force, "Replace an existing F");
}

Destination::Destination(const ResultOptions& options, bool counts, Replace withoutForce)
    : file_(options.output ? std::make_unique<OutputFile>(
                                 *options.output, options.force ? Replace::anything : withoutForce)
                           : nullptr),
      writer_(file_ ? file_->output() : Output::standard(), options.formatFor(counts),
              options.listingFor(counts)) {}

ResultWriter& Destination::open() {
    if (file_) file_->clearPartial();
    return writer_;
}

std::string Destination::close(bool isWhole, u64 matches) {
    if (file_) isWhole ? file_->commit() : file_->keep();
    return counted(matches, "match", "matches") + writer_.worldsNote() +
           (file_ ? " in " + file_->currentPath() : "");
}

}  // namespace slime
