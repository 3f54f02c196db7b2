#include "app/options/cluster_options.h"

#include "app/options/common_grammar.h"

namespace slime {

void ClusterOptions::addTo(const Command& command) {
    addWorldOptions(command.under("The worlds"));
    area.addTo(command);
    command.flag("--rectangles", rectangles_, "Solid rectangles, in place of groups of any shape");
    addRuleOption(command, common);
    addReaderOptions(command, common);
    const Command results = command.under("Results");
    results.value("--top", top_, "N",
                  fmt::format("The largest N (default {})", ClustersRequest::kUsualTop));
    std::vector<std::string> formats(kFormatNames.begin(), kFormatNames.end());
    std::erase(formats, "plan");
    addOutputOptions(results, result, formats);
    run.addTo(command);
    addDeviceOptions(command, common);
}

SearchRequest ClusterOptions::question() const {
    return ClustersRequest{.kind = rectangles_ ? ClusterKind::rectangle : ClusterKind::group,
                           .top = numberOption("--top", top_)};
}

}  // namespace slime
