#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/input.hpp"
#include "pta/lang/write.hpp"
#include "pta/model/files.hpp"

namespace optempo::cli {

Exit export_command(const Options& options) {
  const std::filesystem::path model = options.output;
  const bool xml = model.extension() == ".xml";
  if (!xml && model.extension() != ".xta") {
    throw InputError{fmt::format("{}: the model's name must end in .xta or .xml", options.output)};
  }
  Input input = load_input(options.input);
  const GuideFile guides = load_guides(options, input);
  const std::filesystem::path queries = queries_beside(model);
  const std::filesystem::path guide_path = guides_beside(model);
  // A model's own companions count as inputs even where an option took their place.
  if (!input.plant) {
    input.files.push_back(queries_beside(options.input.file));
    input.files.push_back(guides_beside(options.input.file));
  }
  for (const auto& path : {model, queries, guide_path}) check_output(path, input.files);

  write_file(model, xml ? write_xml(input.problem) : write_xta(input.problem));
  write_file(queries, write_query(input.problem));
  write_file(guide_path, write_guide_file(guides));
  note(options,
       fmt::format("wrote {}, {} and {}", model.string(), queries.string(), guide_path.string()));
  return Exit::kYes;
}

}  // namespace optempo::cli
