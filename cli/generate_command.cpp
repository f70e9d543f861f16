#include "cli/commands.hpp"
#include "cli/console.hpp"

namespace optempo::cli {

Exit generate_landing_command(const Options& options) {
  deliver(options, landing::write_or_library(landing::generate(options.seed, options.landing)));
  return Exit::kYes;
}

Exit generate_jobshop_command(const Options& options) {
  deliver(options, jobshop::write_jsplib(jobshop::generate(options.seed, options.jobshop)));
  return Exit::kYes;
}

}  // namespace optempo::cli
