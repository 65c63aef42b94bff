#include "cli/resume_command.hpp"

#include "core/platform.hpp"
#include "core/text.hpp"
#include "io/pictures/film.hpp"

namespace alluvium::cli {
namespace {

/// So that it cannot pass for an option.
std::string file_word(const std::string& name) {
  return platform::shell_word(name.starts_with('-') ? "./" + name : name);
}

}  // namespace

std::string resume_command(const Request& request, const io::Path& save,
                           const std::string& rest_of_run) {
  std::vector<std::string> words{"alluvium run", file_word(io::to_text(save)), rest_of_run};
  const auto add_if = [&](bool given, const char* option, const auto&... value) {
    if (given) words.push_back((std::string(option) + ... + fmt::to_string(value)));
  };
  const RunOptions& run = request.run;
  for (const std::string& name : run.outputs) {
    const io::Path path = io::to_path(name);
    words.push_back("-o " +
                    file_word(io::is_film_name(path) ? io::to_text(io::unused_path(path)) : name));
  }
  for (const std::string& name : run.surfaces) words.push_back("--surface " + file_word(name));
  for (const std::string& name : run.grounds) words.push_back("--ground " + file_word(name));
  if (run.poses) words.push_back("--poses " + file_word(*run.poses));
  const RunOptions usual_run;
  add_if(run.fps != usual_run.fps, "--fps ", decimal(run.fps));
  add_if(run.scale != usual_run.scale, "--scale ", run.scale);
  if (run.sand_look)
    words.push_back("--look " +
                    render::sand_look_names()[static_cast<std::size_t>(*run.sand_look)]);
  if (run.fluid_look)
    words.push_back("--look " + render::look_names()[static_cast<std::size_t>(*run.fluid_look)]);

  const WorldOptions& world = request.world;
  const WorldOptions usual;
  add_if(world.backend != usual.backend, "--backend ",
         studio::backend_names()[static_cast<std::size_t>(world.backend)]);
  add_if(world.execution.threads != usual.execution.threads, "--threads ", world.execution.threads);
  add_if(world.execution.simd != usual.execution.simd, "--simd ",
         platform::shell_word(world.execution.simd));
  add_if(!world.execution.sleep, "--no-sleep");
  add_if(request.json, "--json");
  return join(words, " ");
}

}  // namespace alluvium::cli
