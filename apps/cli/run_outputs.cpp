#include "cli/run_outputs.hpp"

#include <iostream>

#include "core/text.hpp"
#include "io/saves/save_file.hpp"

namespace alluvium::cli {
namespace {

bool is_final_save(const std::string& name) {
  return io::is_save_name(io::to_path(name)) && !io::is_sequence(name);
}

/// Beside the first output, under a name that is free.
io::Path leave_save(const Request& request, const std::string& bytes) {
  const std::vector<std::string>& outputs = request.run.outputs;
  const io::Path folder =
      outputs.empty() ? io::Path()
                      : io::to_path(outputs.front().substr(0, outputs.front().find(io::frame_mark)))
                            .parent_path();
  const std::string stem = io::to_text(io::to_path(request.world.input).stem());
  io::Path path = io::unused_path(
      folder / io::to_path(stem.substr(0, stem.find("-interrupted")) + "-interrupted.alv"));
  io::write_file(path, bytes);
  return path;
}

}  // namespace

io::Course course_of(const WorldOptions& world_options, const RunOptions& options, bool is_save,
                     std::vector<std::string> named) {
  named.insert(named.end(), {world_options.input, world_options.pack});
  return {.clock = {.fps = options.fps},
          .inputs = std::move(named),
          .save = is_save ? std::optional(world_options.input) : std::nullopt,
          .altered = world_options.seed || !world_options.pack.empty(),
          .replace = options.replace};
}

void run_with_outputs(io::OutputPlan& plan, const Request& request, const Simulation& simulation) {
  plan.open();
  std::exception_ptr failure;
  bool gpu_failed = false;
  const auto attempt = [&](const auto& action) {
    try {
      action();
      return true;
    } catch (const Error& error) {
      if (!failure) failure = std::current_exception();
      gpu_failed |= error.code() == ErrorCode::gpu;
      return false;
    }
  };
  const bool ran = attempt([&] {
    try {
      simulation.run();
    } catch (const Error& error) {
      if (error.code() == ErrorCode::write_failed) throw;
      throw Error(error.code(), fmt::format("{}: {}", request.world.input, error.what()));
    }
  });

  bool interrupted = ran && Interruption::signal() != 0;
  io::Path save;
  for (const auto& output : plan.outputs()) {
    const std::string& name = output->names().front();
    if (ran && attempt([&] { output->on_end(); }) && is_final_save(name)) save = io::to_path(name);
  }
  if (gpu_failed && save.empty()) interrupted = simulation.fall_back();
  if (interrupted && save.empty()) attempt([&] { save = leave_save(request, simulation.save()); });
  for (const auto& output : plan.outputs()) attempt([&] { output->close(!ran && !interrupted); });
  if (interrupted && !save.empty()) {
    std::cerr << "alluvium: interrupted; to go on: "
              << resume_command(request, save, simulation.rest_of_run()) << '\n';
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace alluvium::cli
