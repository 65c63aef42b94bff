#include "io/exports/fluid_output.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/exports/particle_files.hpp"
#include "io/exports/sequence_output.hpp"
#include "io/exports/surface_files.hpp"
#include "io/exports/table_output.hpp"
#include "io/pictures/picture_file.hpp"

namespace alluvium::io {
namespace {

std::string probe_row(fluid::World& world) {
  std::string row = fmt::format("{:.10g}", world.time());
  for (const double value : world.read_probes()) row += fmt::format(",{:.7g}", value + 0.0);
  return row;
}

/// Every probe's reading after every step.
TableDef probe_table(fluid::World& world, const FluidOutputDef& def) {
  std::string header = "t";
  for (const fluid::Probe& probe : world.scene().probes) header += ',' + csv_field(probe.name);
  return {header, [&world] { return probe_row(world); },
          [build = def.saved_world] {
            fluid::World saved = build();
            return probe_row(saved);
          }};
}

/// In the world's frame.
std::string pose_row(const fluid::World& world) {
  std::string row = fmt::format("{:.10g}", world.time());
  for (const fluid::BodyState& body : world.bodies().states()) {
    const fluid::Point place = world.tank().to_world(body.pose.place);
    const glm::dquat turn = world.tank().orientation() * body.pose.turn;
    for (const double value : {place.x, place.y, place.z, turn.w, turn.x, turn.y, turn.z})
      row += fmt::format(",{:.7g}", value + 0.0);
  }
  return row;
}

/// "out/dam_{frame}.vtu" has the index "out/dam.pvd", and "out/{frame}.vtu" has "out/frames.pvd".
Path index_of(std::string_view pattern) {
  const Path before = to_path(pattern.substr(0, pattern.find(frame_mark)));
  std::string stem = to_text(before.filename());
  stem.erase(stem.find_last_not_of("_-. ") + 1);
  return before.parent_path() / to_path((stem.empty() ? "frames" : stem) + ".pvd");
}

}  // namespace

std::unique_ptr<Output> make_output(std::string_view name, fluid::World& world,
                                    const FluidOutputDef& def) {
  const auto particles = [&world](void (*write)(ParticleSpan, Sink&, ExtraFields)) {
    return [&world, write](double ago, Sink& file) {
      const std::vector<fluid::Substance>& substances = world.scene().substances;
      write(world.particles(ago), file,
            {substances.size() > 1, fluid::grain_substances(substances) != 0});
    };
  };
  const std::string extension = extension_of(to_path(name));
  if (extension == ".csv") return table_output(name, probe_table(world, def));
  if (extension == ".npy")
    return file_output(name,
                       [&world](double ago, Sink& file) { write_npy(world.particles(ago), file); });
  if (extension == ".ply") return file_output(name, particles(write_ply));
  if (extension == ".vtu" && is_sequence(name))
    return sequence_output(name, particles(write_vtu), {}, to_text(index_of(name)));
  if (extension == ".vtu") return file_output(name, particles(write_vtu));
  if (extension == ".pvd") {
    return sequence_output(fmt::format("{}_{{frame}}.vtu", name.substr(0, name.size() - 4)),
                           particles(write_vtu), {}, to_text(whole_run_path(name)));
  }
  if (extension == ".alv")
    return file_output(name, [save = def.save](double, Sink& file) { file.write(save()); });
  if (is_film_name(to_path(name))) return film_output(name, def.film, def.make_photographer());
  if (extension != ".png") {
    refuse_output(
        name, "output for a fluid",
        {".png", ".npy", ".csv", ".alv", ".ply", ".vtu", ".pvd", ".gif", ".webp", ".mp4"});
  }
  const auto write = [photograph = def.make_photographer()](double ago, Sink& file) {
    file.write(encode_png(photograph(ago)));
  };
  return file_output(name, write,
                     fmt::format("{} {}x{}", def.look, def.film.width, def.film.height));
}

std::unique_ptr<Output> make_pose_output(std::string_view name, fluid::World& world,
                                         const FluidOutputDef& def) {
  if (extension_of(to_path(name)) != ".csv") refuse_output(name, "table of poses", {".csv"});
  const std::vector<fluid::BodyDef>& bodies = world.scene().bodies;
  if (bodies.empty())
    throw Error(ErrorCode::usage,
                fmt::format("{}: the scene has no body, and no obstacle that moves", name));
  std::string header = "t";
  for (std::size_t k = 0; k < bodies.size(); ++k) {
    const std::string own = bodies[k].name.empty() ? fmt::format("body{}", k + 1) : bodies[k].name;
    for (const char* part : {"x", "y", "z", "qw", "qx", "qy", "qz"})
      header += ',' + csv_field(fmt::format("{}_{}", own, part));
  }
  return table_output(name, {header, [&world] { return pose_row(world); },
                             [build = def.saved_world] { return pose_row(build()); }});
}

std::unique_ptr<Output> make_surface_output(std::string_view name, fluid::World& world,
                                            bool of_grains) {
  if (of_grains && fluid::grain_substances(world.scene().substances) == 0)
    throw Error(ErrorCode::usage, fmt::format("{}: the scene has no grains", name));
  const std::string extension = extension_of(to_path(name));
  if (extension != ".obj" && extension != ".ply") refuse_output(name, "surface", {".obj", ".ply"});
  const auto format = extension == ".obj" ? write_surface_obj : write_surface_ply;
  const auto write = [&world, format, of_grains, moving = extension == ".ply"](double ago,
                                                                               Sink& file) {
    format(fluid::surface_of(world, of_grains, ago, moving), file);
  };
  return file_output(name, write, of_grains ? "ground" : "surface");
}

}  // namespace alluvium::io
