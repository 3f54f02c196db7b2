// How `solve` and `merge` print a result.
#pragma once

#include "app/options/grammar.h"
#include "app/options/options.h"
#include "io/write/output_file.h"
#include "tasks/solve/solve_printer.h"

namespace slime {

struct ResultOptions {
    Typed format;
    Typed output;
    bool force = false;
    bool worlds = false;

    // Both throw if the options do not go with counts.
    Format formatFor(bool counts) const;
    Listing listingFor(bool counts) const;

    // As they would be typed.
    std::vector<std::string> arguments() const;
};

void addResultOptions(const Command& command, ResultOptions& options);

// Standard output, or the file of --output, which is opened and so checked at once.
class Destination {
public:
    Destination(const ResultOptions& options, bool counts, Replace withoutForce);

    // Once, when the rows are about to come.
    ResultWriter& open();

    // Returns something like "24 matches in seeds.csv".
    std::string close(bool isWhole, u64 matches);

private:
    std::unique_ptr<OutputFile> file_;
    ResultWriter writer_;
};

}  // namespace slime
