// The way into the program for any front end: a request, and the one call that answers it.
// Nothing from here down reads the command line, prints, or handles a signal.
#pragma once

#include "api/context.h"
#include "api/requests.h"
#include "run/answer.h"

namespace slime {

// A request that fails its checks throws a std::runtime_error that names the cause, and so does
// work that goes wrong. A context serves one request at a time, and a Stop only one.
Answer answer(Request request, Context& context, Observer& observer, Stop& stop);

// For one core, from a model. 0 if the search may end early or fails its checks, and infinite if
// there is no model.
double coreSecondsOf(SearchRequest request);

// Checks a search as answer() would, and gives the manifest of its run directory.
Manifest manifestOf(SearchRequest request, Context& context, Observer& observer);

}  // namespace slime
