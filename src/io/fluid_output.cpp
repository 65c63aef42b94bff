#include "io/fluid_output.hpp"

#include <iomanip>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/particle_files.hpp"
#include "io/picture_file.hpp"
#include "io/save_file.hpp"
#include "io/surface_files.hpp"

namespace alluvium::io {
namespace {

using File = FileOutput<fluid::World>;

File::Writer of_particles(void (*write)(ParticleSpan, OutputFile&)) {
  return [write](fluid::World& world, double ago, OutputFile& file) {
    write(world.particles(ago), file);
  };
}

/// A .vtu for each frame, and a .pvd that lists them.
class IndexedSequence final : public File {
 public:
  IndexedSequence(std::string_view pattern, Path index)
      : File(pattern, of_particles(write_vtu)), index_(std::move(index)) {}

  void on_frame(fluid::World& world, Frame frame) override {
    File::on_frame(world, frame);
    const std::u8string name =
        path_of(frame.number).lexically_proximate(index_.parent_path()).generic_u8string();
    frames_.push_back({world.time() - frame.ago, std::string(name.begin(), name.end())});
  }

  void close() override {
    if (frames_.empty()) return;
    OutputFile file(index_);
    write_pvd(frames_, file);
    file.commit();
  }

 private:
  Path index_;
  std::vector<TimedFile> frames_;
};

/// Every probe's reading after every step.
class ProbeTable final : public FluidOutput {
 public:
  explicit ProbeTable(std::string_view name) : file_(whole_run_path(name)) {}

  void on_start(fluid::World& world) override {
    std::string header = "t";
    for (const fluid::Probe& probe : world.scene().probes) header += ',' + csv_field(probe.name);
    file_.write(header + '\n');
  }

  void on_step(fluid::World& world) override {
    std::string row = concat(std::setprecision(10), world.time());
    for (const double value : world.read_probes())
      row += concat(',', std::setprecision(7), value + 0.0);
    file_.write(row + '\n');
  }

  void close() override { file_.commit(); }

 private:
  OutputFile file_;
};

/// "out/dam_{frame}.vtu" has the index "out/dam.pvd", and "out/{frame}.vtu" has "out/frames.pvd".
Path index_of(std::string_view pattern) {
  const Path before = to_path(pattern.substr(0, pattern.find(frame_mark)));
  std::string stem = to_text(before.filename());
  stem.erase(stem.find_last_not_of("_-. ") + 1);
  return before.parent_path() / to_path((stem.empty() ? "frames" : stem) + ".pvd");
}

}  // namespace

std::unique_ptr<FluidOutput> open_output(std::string_view name, const FluidOutputDef& def) {
  const std::string extension = extension_of(to_path(name));
  if (extension == ".csv") return std::make_unique<ProbeTable>(name);
  if (extension == ".npy") return std::make_unique<File>(name, of_particles(write_npy));
  if (extension == ".ply") return std::make_unique<File>(name, of_particles(write_ply));
  if (extension == ".vtu" && is_sequence(name))
    return std::make_unique<IndexedSequence>(name, index_of(name));
  if (extension == ".vtu") return std::make_unique<File>(name, of_particles(write_vtu));
  if (extension == ".pvd") {
    return std::make_unique<IndexedSequence>(
        concat(name.substr(0, name.size() - 4), "_{frame}.vtu"), whole_run_path(name));
  }
  if (extension == ".alv") {
    return std::make_unique<File>(name,
                                  [save = def.save](fluid::World& world, double, OutputFile& file) {
                                    file.write(encode_save(save(world)));
                                  });
  }
  if (is_film_name(to_path(name)))
    return std::make_unique<FilmOutput<fluid::World>>(name, def.film, def.make_photographer());
  if (extension != ".png") {
    refuse_output(
        name, "output for a fluid",
        {".png", ".npy", ".csv", ".alv", ".ply", ".vtu", ".pvd", ".gif", ".webp", ".mp4"});
  }
  return std::make_unique<File>(name, [photograph = def.make_photographer()](
                                          fluid::World& world, double ago, OutputFile& file) {
    file.write(encode_png(photograph(world, ago)));
  });
}

std::unique_ptr<FluidOutput> open_surface_output(std::string_view name) {
  const std::string extension = extension_of(to_path(name));
  if (extension != ".obj" && extension != ".ply") refuse_output(name, "surface", {".obj", ".ply"});
  const auto write = extension == ".obj" ? write_surface_obj : write_surface_ply;
  return std::make_unique<File>(name, [write](fluid::World& world, double ago, OutputFile& file) {
    write(fluid::extract_surface(world.particles(ago), world.scene().spacing), file);
  });
}

}  // namespace alluvium::io
