#pragma once

#include "cli/interruption.hpp"
#include "cli/resume_command.hpp"
#include "io/exports/output_plan.hpp"

// How a run of either kind keeps its results, however it ends.

namespace alluvium::cli {

/// All but its times. `named` are the files that the input names.
[[nodiscard]] io::Course course_of(const WorldOptions& world_options, const RunOptions& options,
                                   bool is_save, std::vector<std::string> named);

struct Simulation {
  std::function<void()> run;
  std::function<std::string()> save;
  std::function<std::string()> rest_of_run;  ///< As options.
  /// After a fault of the GPU: makes those two speak of the last checkpoint, if there is one.
  std::function<bool()> fall_back = [] { return false; };
};

/// Opens the plan, and runs. One output that fails at the end does not cost the others. A run that
/// is interrupted says how to go on, and writes a save if no output is one. So does one whose GPU
/// fails, from its last checkpoint.
void run_with_outputs(io::OutputPlan& plan, const Request& request, const Simulation& simulation);

}  // namespace alluvium::cli
