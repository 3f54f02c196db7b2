// A line for each row: CSV, the same for a spreadsheet, JSON lines, or those as one array.
#pragma once

#include "io/write/formats.h"

namespace slime {

std::unique_ptr<ResultSink> makeLineWriter(Format format, const ResultHeading& heading,
                                           Output& output, u32 threads);

}  // namespace slime
