#pragma once

#include "cli/commands.hpp"

namespace alluvium::cli {

/// All that `run` was given.
struct Request {
  const WorldOptions& world;
  const RunOptions& run;
  bool json;
};

/// The command that goes on from a save, ready for a shell. It leaves out the options that the save
/// has taken in, and gives each film that exists a new name. `rest_of_run` is options too.
[[nodiscard]] std::string resume_command(const Request& request, const io::Path& save,
                                         const std::string& rest_of_run);

}  // namespace alluvium::cli
