#include "api/head_start.h"

namespace slime {
namespace {

constexpr size_t kSampleRows = 1024;

// With the list's first rows in its place.
SearchRequest withSample(SearchRequest request, const PositionList& list) {
    SearchSettings& search = settingsOf(request);
    if (list.positions.empty()) {
        search.worlds.assign(list.seeds.begin(), list.seeds.begin() + kSampleRows);
        return request;
    }
    search.area.extent =
        Area::Listed{{list.positions.begin(), list.positions.begin() + kSampleRows}, ""};
    if (search.worldsAreListed) search.worlds = {0};
    return request;
}

}  // namespace

void HeadStart::operator()(const PositionList& list, u64 rows) {
    if (std::max(list.positions.size(), list.seeds.size()) < kSampleRows) return;
    if (!coreSecondsPerRow_)
        coreSecondsPerRow_ = coreSecondsOf(withSample(*request_, list)) / kSampleRows;
    if (!context_->cpuWillDo(*coreSecondsPerRow_ * double(rows), settingsOf(*request_).kernels))
        context_->startGpusEarly();
}

}  // namespace slime
