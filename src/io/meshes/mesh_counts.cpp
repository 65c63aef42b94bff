#include "io/meshes/mesh_counts.hpp"

#include <nlohmann/json.hpp>
#include <sstream>

#include "io/files/bytes.hpp"

namespace alluvium::io {
namespace {

constexpr std::size_t stl_header = 84;
constexpr std::uint64_t stl_facet = 50;

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
  return ByteReader(bytes.substr(offset)).next<std::uint32_t>();
}

MeshCounts count_stl(std::string_view bytes) {
  // The shortest facet in text.
  constexpr double text_facet = 90;
  const bool text =
      bytes.size() < stl_header || bytes.substr(0, stl_header).find('\0') == std::string_view::npos;
  return {text ? std::ceil(static_cast<double>(bytes.size()) / text_facet)
               : word_at(bytes, stl_header - 4)};
}

MeshCounts count_obj(std::string_view text) {
  MeshCounts counts;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = std::min(text.find('\n', at), text.size());
    const std::size_t word = text.find_first_not_of(" \t", at);
    if (word < end && text[word] == 'f') ++counts.triangles;
    if (word < end && text.substr(word, 2) == "v ") ++counts.vertices;
    at = end + 1;
  }
  return counts;
}

MeshCounts count_ply(std::string_view bytes) {
  MeshCounts counts;
  std::istringstream header(
      std::string(bytes.substr(0, std::min<std::size_t>(bytes.find("end_header"), 1 << 20))));
  for (std::string line; std::getline(header, line);) {
    std::string keyword;
    std::string name;
    double count = 0;
    if (std::istringstream(line) >> keyword >> name >> count && keyword == "element")
      (name == "face" || name == "tristrips" ? counts.triangles : counts.vertices) +=
          std::abs(count);
  }
  require(counts.triangles + counts.vertices <= static_cast<double>(bytes.size()),
          "the file is too short for what its header lists");
  return counts;
}

MeshCounts count_gltf(std::string_view bytes) {
  constexpr std::size_t binary_header = 20;
  if (bytes.starts_with("glTF") && bytes.size() > binary_header)
    bytes = bytes.substr(binary_header, word_at(bytes, 12));
  const auto document = nlohmann::json::parse(bytes, nullptr, false);
  require(document.is_object(), "it is not glTF: its JSON cannot be read");
  MeshCounts counts;
  const auto accessors = document.find("accessors");
  if (accessors == document.end()) return counts;
  for (const nlohmann::json& accessor : *accessors) {
    if (const auto count = accessor.find("count"); count != accessor.end() && count->is_number())
      counts.vertices = std::max(counts.vertices, count->get<double>());
  }
  counts.triangles = std::ceil(counts.vertices / 3);
  return counts;
}

}  // namespace

bool is_binary_stl(std::string_view bytes) {
  return bytes.size() >= stl_header &&
         bytes.size() >= stl_header + (stl_facet * word_at(bytes, stl_header - 4));
}

MeshCounts count_mesh(std::string_view bytes, std::string_view extension) {
  if (extension == ".stl") return count_stl(bytes);
  if (extension == ".obj") return count_obj(bytes);
  return extension == ".ply" ? count_ply(bytes) : count_gltf(bytes);
}

}  // namespace alluvium::io
