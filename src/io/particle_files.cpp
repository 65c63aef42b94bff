#include "io/particle_files.hpp"

#include <bit>
#include <iomanip>

#include "core/text.hpp"
#include "io/output_parts.hpp"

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

/// Base64 makes the file well-formed XML, which raw appended data would not be.
std::string base64(std::string_view bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  text.reserve((bytes.size() / 3 * 4) + 4);
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::size_t count = std::min<std::size_t>(bytes.size() - at, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < count; ++i)
      bits |= static_cast<std::uint8_t>(bytes[at + i]) << (16 - (8 * i));
    for (std::size_t i = 0; i < 4; ++i)
      text += i <= count ? digits[(bits >> (18 - (6 * i))) & 63] : '=';
  }
  return text;
}

/// `value(i)` gives the components of the i-th item.
template <class Value>
void write_array(Sink& file, std::string_view type, std::string_view name, std::size_t count,
                 const Value& value) {
  constexpr std::size_t item_bytes = sizeof value(0);
  std::string bytes;
  append(bytes, std::uint64_t{count * item_bytes});
  for (std::size_t i = 0; i < count; ++i) append(bytes, value(i));
  file.write(concat(R"(<DataArray type=")", type, R"(" Name=")", name,
                    item_bytes == sizeof(fluid::Vec3) ? R"(" NumberOfComponents="3)" : "",
                    R"(" format="binary">)"));
  file.write(base64(bytes));
  file.write("</DataArray>\n");
}

}  // namespace

void write_npy(ParticleSpan particles, Sink& file) {
  file.write(npy_header("<f4", std::ssize(particles), 6));
  write_each(particles, file,
             [](std::string& bytes, const Particle& p) { append(bytes, p.position, p.velocity); });
}

void write_ply(ParticleSpan particles, Sink& file) {
  file.write(
      concat("ply\nformat binary_little_endian 1.0\nelement vertex ", particles.size(), '\n'));
  for (const char* name : {"x", "y", "z", "vx", "vy", "vz", "density", "pressure"})
    file.write(concat("property float ", name, '\n'));
  file.write("property uint id\nend_header\n");
  write_each(particles, file, [](std::string& bytes, const Particle& p) {
    append(bytes, p.position, p.velocity, p.density, p.pressure, p.id);
  });
}

void write_vtu(ParticleSpan particles, Sink& file) {
  const std::size_t count = particles.size();
  const auto field = [&](std::string_view type, std::string_view name, auto member) {
    write_array(file, type, name, count, [&](std::size_t i) { return particles[i].*member; });
  };
  file.write(
      concat("<?xml version=\"1.0\"?>\n<VTKFile type=\"UnstructuredGrid\" version=\"1.0\" "
             "byte_order=\"LittleEndian\" header_type=\"UInt64\">\n<UnstructuredGrid>\n<Piece "
             "NumberOfPoints=\"",
             count, "\" NumberOfCells=\"", count, "\">\n<Points>\n"));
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
  field("Float32", "velocity", &Particle::velocity);
  field("Float32", "density", &Particle::density);
  field("Float32", "pressure", &Particle::pressure);
  file.write("</PointData>\n</Piece>\n</UnstructuredGrid>\n</VTKFile>\n");
}

void write_pvd(std::span<const TimedFile> frames, Sink& file) {
  file.write(
      "<?xml version=\"1.0\"?>\n<VTKFile type=\"Collection\" version=\"1.0\">\n<Collection>\n");
  for (const TimedFile& frame : frames)
    file.write(concat("<DataSet timestep=\"", std::setprecision(9), frame.time, "\" file=\"",
                      xml_text(frame.name), "\"/>\n"));
  file.write("</Collection>\n</VTKFile>\n");
}

}  // namespace alluvium::io
