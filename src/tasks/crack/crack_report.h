// What `crack` answers: the seeds or the suggested chunks, and a summary.
#pragma once

#include "run/answer.h"
#include "tasks/crack/crack.h"
#include "tasks/crack/crack_case.h"

namespace slime {

struct CrackOutcome {
    Cracked fits;
    // If a hash was asked for.
    std::optional<Cracked> withHash = {};
    // By the hash in the file.
    std::optional<i64> namedWorld = {};
    // Such as "on CPU, 2 threads".
    std::string means = {};

    const Cracked& last() const { return withHash ? *withHash : fits; }
    bool isComplete() const { return fits.isComplete && last().isComplete; }
};

ResultHeading crackHeading(const CrackCase& asked);

// Throws if the reference rejects a seed.
Answer reportCrack(const CrackCase& asked, const CrackOutcome& outcome, Observer& observer,
                   const Stop& stop);

}  // namespace slime
