#include "io/fluid_output.hpp"

#include <iomanip>
#include <map>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/output_parts.hpp"
#include "io/particle_files.hpp"

namespace alluvium::io {
namespace {

using Writer = void (*)(ParticleSpan, OutputFile&);

void write_file(const Path& path, Writer writer, ParticleSpan particles) {
  OutputFile file(path);
  writer(particles, file);
  file.commit();
}

/// The particles as they are when the run ends.
class Snapshot : public FluidOutput {
 public:
  Snapshot(Path path, Writer writer) : path_(std::move(path)), writer_(writer) {
    const OutputFile trial(path_);
  }

  void on_end(fluid::World& world) override { write_file(path_, writer_, world.particles()); }

 private:
  Path path_;
  Writer writer_;
};

class Sequence : public FluidOutput {
 public:
  /// With an `index`, a .pvd there lists the frames.
  Sequence(std::string_view pattern, Writer writer, Path index = {})
      : pattern_(pattern), writer_(writer), index_(std::move(index)) {}

  void on_frame(fluid::World& world, std::int64_t frame, double time) override {
    const Path path = to_path(frame_name(pattern_, frame));
    write_file(path, writer_, world.particles(std::max(world.time() - time, 0.0)));
    if (index_.empty()) return;
    const std::u8string name = path.lexically_proximate(index_.parent_path()).generic_u8string();
    frames_.push_back({time, std::string(name.begin(), name.end())});
  }

  void close() override {
    if (frames_.empty()) return;
    OutputFile file(index_);
    write_pvd(frames_, file);
    file.commit();
  }

 private:
  std::string pattern_;
  Writer writer_;
  Path index_;
  std::vector<TimedFile> frames_;
};

/// Every probe's reading after every step.
class ProbeTable : public FluidOutput {
 public:
  explicit ProbeTable(const Path& path) : file_(path) {}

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

std::unique_ptr<FluidOutput> FluidOutput::open(std::string_view name) {
  static const std::map<std::string, Writer> writers{
      {".npy", write_npy}, {".ply", write_ply}, {".vtu", write_vtu}};
  const Path path = to_path(name);
  const std::string extension = extension_of(path);
  const bool sequence = is_sequence(name);
  if (extension == ".csv") return std::make_unique<ProbeTable>(path);
  if (extension == ".pvd" && !sequence)
    return std::make_unique<Sequence>(concat(name.substr(0, name.size() - 4), "_{frame}.vtu"),
                                      write_vtu, path);
  const auto found = writers.find(extension);
  if (found == writers.end()) {
    const std::vector<std::string> known{".png", ".npy", ".csv", ".ply", ".vtu", ".pvd"};
    throw Error(
        ErrorCode::usage,
        concat(name, ": ", unknown_name_message("kind of output for a fluid", extension, known)));
  }
  if (!sequence) return std::make_unique<Snapshot>(path, found->second);
  return std::make_unique<Sequence>(name, found->second,
                                    extension == ".vtu" ? index_of(name) : Path());
}

}  // namespace alluvium::io
