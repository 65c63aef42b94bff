#pragma once

#include <exception>

#include "cli/commands.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "io/output.hpp"

// How a run of either kind keeps its results, however it ends.

namespace alluvium::cli {

/// While it lives, Ctrl-C or a request to end only asks the run to stop. A second one kills it.
class Interruption {
 public:
  Interruption();
  ~Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;

  /// The one that has come, or 0.
  [[nodiscard]] static int signal();
};

/// Throws if an output is the input or one of the files that it names. A save may replace itself.
void refuse_to_overwrite(const RunOptions& options, const std::string& input, bool is_save,
                         std::vector<std::string> others);

/// Says how to go on from an interrupted run, and writes a save if no output is one.
void leave_save(const io::Scene& saved, const std::string& input, const RunOptions& options,
                const std::string& rest_of_run);

/// One output that fails at the end does not cost the others.
template <class World>
void run_with_outputs(World& world, const io::Outputs<World>& outputs, const std::string& input,
                      const std::function<void()>& simulate,
                      const std::function<void()>& on_interruption) {
  std::exception_ptr failure;
  const auto attempt = [&](const auto& action) {
    try {
      action();
    } catch (const Error&) {
      if (!failure) failure = std::current_exception();
    }
  };
  for (const auto& output : outputs) output->on_start(world);
  attempt([&] {
    try {
      simulate();
    } catch (const Error& error) {
      if (error.code() == ErrorCode::write_failed) throw;
      throw Error(error.code(), concat(input, ": ", error.what()));
    }
  });
  if (!failure) {
    for (const auto& output : outputs) attempt([&] { output->on_end(world); });
    if (Interruption::signal() != 0) attempt(on_interruption);
  }
  for (const auto& output : outputs) attempt([&] { output->close(); });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace alluvium::cli
