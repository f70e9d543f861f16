#pragma once

#include "cli/options.hpp"

// Results go to standard output and messages to standard error. Bad input throws InputError.
namespace optempo::cli {

Exit solve_command(const Options& options);
Exit check_command(const Options& options);
Exit audit_command(const Options& options);
Exit emit_command(const Options& options);
Exit export_command(const Options& options);
Exit generate_landing_command(const Options& options);
Exit generate_jobshop_command(const Options& options);

}  // namespace optempo::cli
