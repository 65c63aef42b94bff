#include "io/exports/surface_files.hpp"

#include <charconv>

#include "io/files/bytes.hpp"

namespace alluvium::io {
namespace {

/// In the fewest digits that read back the same, whatever the locale.
void append_number(std::string& text, const char* before, auto value) {
  std::array<char, 32> digits{};
  text.append(before).append(digits.data(),
                             std::to_chars(digits.data(), &digits.back(), value).ptr);
}

}  // namespace

void write_surface_obj(const fluid::SurfaceMesh& mesh, Sink& file) {
  std::string text = "o liquid";
  for (const auto& [keyword, vectors] :
       {std::pair("\nv", &mesh.vertices), {"\nvn", &mesh.normals}}) {
    for (const fluid::Vec3& vector : *vectors) {
      text += keyword;
      for (int axis = 0; axis < 3; ++axis) append_number(text, " ", vector[axis]);
    }
  }
  text += "\ns 1";
  for (const auto& triangle : mesh.triangles) {
    text += "\nf";
    for (const std::uint32_t corner : triangle) {
      append_number(text, " ", corner + 1);
      append_number(text, "//", corner + 1);
    }
  }
  file.write(text += '\n');
}

void write_surface_ply(const fluid::SurfaceMesh& mesh, Sink& file) {
  file.write(fmt::format("ply\nformat binary_little_endian 1.0\nelement vertex {}\n",
                         mesh.vertices.size()));
  for (const char* name : {"x", "y", "z", "nx", "ny", "nz", "vx", "vy", "vz"})
    file.write(fmt::format("property float {}\n", name));
  file.write(fmt::format("element face {}\nproperty list uchar uint vertex_indices\nend_header\n",
                         mesh.triangles.size()));
  ByteWriter stream;
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
    for (const fluid::Vec3& vector : {mesh.vertices[i], mesh.normals[i], mesh.velocities.at(i)})
      stream.numbers(vector.x, vector.y, vector.z);
  }
  for (const auto& [a, b, c] : mesh.triangles) stream.numbers(std::uint8_t{3}, a, b, c);
  file.write(stream.take());
}

}  // namespace alluvium::io
