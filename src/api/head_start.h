// Starts the GPUs while a search's lists are being read, as soon as they are too long for the CPU.
#pragma once

#include "api/api.h"
#include "io/read/position_reader.h"

namespace slime {

// For ReadOptions::onLongList, with one list. The request lacks that list, and any that follow.
class HeadStart {
public:
    HeadStart(SearchRequest& request, Context& context) : request_(&request), context_(&context) {}

    void operator()(const PositionList& list, u64 rows);

private:
    SearchRequest* request_;
    Context* context_;
    std::optional<double> coreSecondsPerRow_;
};

}  // namespace slime
