// Solves every form of a pattern, as if they were one. Each seed then carries its form's number.
#pragma once

#include "tasks/solve/solve_query.h"

namespace slime {

// `runForm` gives the result of one form for the batch. The hits come in any order.
template <class RunForm>
BatchResult mergedOverForms(const Forms& forms, const Batch& batch, RunForm runForm) {
    if (forms.count() == 1) return runForm(0);
    BatchResult all;
    for (u32 form = 0; form < forms.count(); ++form) {
        BatchResult one = runForm(form);
        if (one.overBudget) return one;
        all.jobs += one.jobs;
        all.jobsByUnit.resize(one.jobsByUnit.size());
        for (size_t unit = 0; unit < one.jobsByUnit.size(); ++unit)
            all.jobsByUnit[unit] += one.jobsByUnit[unit];
        all.times.add(one.times);
        for (const Hit& hit : one.hits)
            if (forms.all[form].mayLieAt(batch.at(hit.index)))
                all.hits.push_back({forms.tagged(hit.seed, form), hit.index, hit.count});
    }
    return all;
}

class FormSolver final : public SeedSolver {
public:
    FormSolver(Device& device, const SolveQuery& query, const SolverOptions& options)
        : forms_(query.forms) {
        for (const Form& form : forms_.all)
            solvers_.push_back(device.solver(form.pattern, query.rule, options));
    }

    BatchResult run(const Batch& batch, const BatchOptions& options) override {
        BatchResult result = mergedOverForms(
            forms_, batch, [&](u32 form) { return solvers_[form]->run(batch, options); });
        if (options.sortsHits) sortHits(result.hits);
        return result;
    }

private:
    const Forms& forms_;
    std::vector<std::unique_ptr<SeedSolver>> solvers_;
};

}  // namespace slime
