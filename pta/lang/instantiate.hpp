#pragma once

#include "pta/lang/syntax.hpp"

namespace optempo::lang {

/// Type-checks the document and builds the network of the processes on its system line.
/// `end` is where the text stops, which is where a missing system line is reported.
Network instantiate(const Document& document, const Sources& sources, Place end);

}  // namespace optempo::lang
