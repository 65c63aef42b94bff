#include "io/exports/particle_files.hpp"

#include <bit>

#include <assimp/Base64.hpp>

#include "core/text.hpp"
#include "io/exports/output_parts.hpp"

namespace alluvium::io {
namespace {

using fluid::Particle;

static_assert(std::endian::native == std::endian::little, "the files are written as memory is");

template <class... Values>
void append(std::string& bytes, const Values&... values) {
  (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
}

/// Gathers small writes into large ones.
template <class Append>
void write_each(ParticleSpan particles, Sink& file, const Append& append_one) {
  std::string bytes;
  for (const Particle& particle : particles) {
    append_one(bytes, particle);
    if (bytes.size() < (1 << 16)) continue;
    file.write(bytes);
    bytes.clear();
  }
  file.write(bytes);
}

/// `value(i)` gives the components of the i-th item.
template <class Value>
void write_array(Sink& file, std::string_view type, std::string_view name, std::size_t count,
                 const Value& value) {
  constexpr std::size_t item_bytes = sizeof value(0);
  std::string bytes;
  append(bytes, std::uint64_t{count * item_bytes});
  for (std::size_t i = 0; i < count; ++i) append(bytes, value(i));
  file.write(fmt::format(R"(<DataArray type="{}" Name="{}{}" format="binary">)", type, name,
                         item_bytes == sizeof(fluid::Vec3) ? R"(" NumberOfComponents="3)" : ""));
  // Base64 makes the file well-formed XML, which raw appended data would not be.
  file.write(Assimp::Base64::Encode({bytes.begin(), bytes.end()}));
  file.write("</DataArray>\n");
}

}  // namespace

void write_npy(ParticleSpan particles, Sink& file) {
  file.write(npy_header("<f4", std::ssize(particles), 6));
  write_each(particles, file,
             [](std::string& bytes, const Particle& p) { append(bytes, p.position, p.velocity); });
}

void write_ply(ParticleSpan particles, Sink& file, ExtraFields extra) {
  file.write(
      fmt::format("ply\nformat binary_little_endian 1.0\nelement vertex {}\n", particles.size()));
  for (const char* name : {"x", "y", "z", "vx", "vy", "vz", "density", "pressure"})
    file.write(fmt::format("property float {}\n", name));
  file.write(fmt::format("property uint id\n{}{}end_header\n",
                         extra.liquid ? "property uint liquid\n" : "",
                         extra.grains ? "property uint grains\nproperty float wetness\n" : ""));
  write_each(particles, file, [&](std::string& bytes, const Particle& p) {
    append(bytes, p.position, p.velocity, p.density, p.pressure, p.id);
    if (extra.liquid) append(bytes, p.liquid);
    if (extra.grains) append(bytes, p.grains, p.wetness);
  });
}

void write_vtu(ParticleSpan particles, Sink& file, ExtraFields extra) {
  const std::size_t count = particles.size();
  const auto field = [&](std::string_view type, std::string_view name, auto member) {
    write_array(file, type, name, count, [&](std::size_t i) { return particles[i].*member; });
  };
  file.write(
      fmt::format("<?xml version=\"1.0\"?>\n"
                  "<VTKFile type=\"UnstructuredGrid\" version=\"1.0\" byte_order=\"LittleEndian\" "
                  "header_type=\"UInt64\">\n"
                  "<UnstructuredGrid>\n"
                  "<Piece NumberOfPoints=\"{}\" NumberOfCells=\"{}\">\n"
                  "<Points>\n",
                  count, count));
  field("Float32", "Points", &Particle::position);
  file.write("</Points>\n<Cells>\n");
  constexpr std::uint8_t vertex_cell = 1;
  write_array(file, "Int32", "connectivity", count,
              [](std::size_t i) { return static_cast<std::int32_t>(i); });
  write_array(file, "Int32", "offsets", count,
              [](std::size_t i) { return static_cast<std::int32_t>(i + 1); });
  write_array(file, "UInt8", "types", count, [](std::size_t) { return vertex_cell; });
  file.write("</Cells>\n<PointData Scalars=\"pressure\" Vectors=\"velocity\">\n");
  field("UInt32", "id", &Particle::id);
  if (extra.liquid) field("UInt32", "liquid", &Particle::liquid);
  if (extra.grains) {
    field("UInt32", "grains", &Particle::grains);
    field("Float32", "wetness", &Particle::wetness);
  }
  field("Float32", "velocity", &Particle::velocity);
  field("Float32", "density", &Particle::density);
  field("Float32", "pressure", &Particle::pressure);
  file.write("</PointData>\n</Piece>\n</UnstructuredGrid>\n</VTKFile>\n");
}

void write_pvd(std::span<const TimedFile> frames, Sink& file) {
  file.write(
      "<?xml version=\"1.0\"?>\n<VTKFile type=\"Collection\" version=\"1.0\">\n<Collection>\n");
  for (const TimedFile& frame : frames)
    file.write(fmt::format("<DataSet timestep=\"{:.9g}\" file=\"{}\"/>\n", frame.time,
                           xml_text(frame.name)));
  file.write("</Collection>\n</VTKFile>\n");
}

}  // namespace alluvium::io
