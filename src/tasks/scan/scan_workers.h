// The workers of a scan, and the steps that recheck and write their matches.
#pragma once

#include "tasks/scan/scan_task.h"

namespace slime {

std::unique_ptr<Worker> makeScanWorker(Device& device, const ScanQuery& query, const Strips& strips,
                                       const ScanPlan& plan, ScanTotals& totals);

}  // namespace slime
