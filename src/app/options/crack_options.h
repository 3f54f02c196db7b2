// The options of `crack`.
#pragma once

#include "app/options/result_options.h"
#include "tasks/crack/crack_case.h"

namespace slime {

struct CrackOptions {
    void addTo(const Command& command, CommonOptions& common);
    // Reads the files.
    CrackCase readCase(const CommonOptions& common) const;

    std::string file;
    Typed errors;
    std::vector<std::string> notSlimeFiles;
    Typed notSlimeErrors;
    Typed surveyed;
    Typed candidates;
    Typed hashedSeed;
    Typed suggest;
    TypedResultOptions result;
};

}  // namespace slime
