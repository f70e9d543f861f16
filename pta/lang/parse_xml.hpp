#pragma once

#include <string>
#include <vector>

#include "pta/lang/lexer.hpp"
#include "pta/lang/syntax.hpp"

namespace optempo::lang {

/// Reads UPPAAL's XML format, with one source for each label. `formulas` gets the stored queries.
/// No DTD or outside entity is ever loaded.
Document parse_xml(std::string text, const std::string& file, Sources& sources,
                   std::vector<Passage>& formulas);

}  // namespace optempo::lang
