#include "io/meshes/mesh_file.hpp"

#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>

#include "core/checks.hpp"
#include "io/files/bytes.hpp"
#include "io/meshes/mesh_counts.hpp"

namespace alluvium::io {
namespace {

void check_triangles(double count) {
  if (count <= max_triangles) return;
  throw Error(ErrorCode::too_large,
              fmt::format("it has about {:.0f} triangles; the limit is {}", count, max_triangles));
}

/// Calls `visit(mesh, transform)` for each time that a mesh is placed.
template <class Visit>
void for_each_mesh(const aiScene& scene, const Visit& visit) {
  std::vector<std::pair<const aiNode*, aiMatrix4x4>> waiting{{scene.mRootNode, {}}};
  while (!waiting.empty()) {
    const aiNode& node = *waiting.back().first;
    const aiMatrix4x4 transform = waiting.back().second * node.mTransformation;
    waiting.pop_back();
    for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes))
      visit(*scene.mMeshes[mesh], transform);
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
      waiting.emplace_back(child, transform);
  }
}

std::vector<fluid::Triangle> triangles_of(const aiScene& scene, bool z_is_up) {
  double faces = 0;
  for_each_mesh(scene, [&](const aiMesh& mesh, const aiMatrix4x4&) { faces += mesh.mNumFaces; });
  check_triangles(faces);
  std::vector<fluid::Triangle> triangles;
  for_each_mesh(scene, [&](const aiMesh& mesh, const aiMatrix4x4& transform) {
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      if (face.mNumIndices != 3) continue;
      fluid::Triangle& triangle = triangles.emplace_back();
      for (int i = 0; i < 3; ++i) {
        const aiVector3D v = transform * mesh.mVertices[face.mIndices[i]];
        triangle[i] = z_is_up ? fluid::Vec3(v.x, v.z, -v.y) : fluid::Vec3(v.x, v.y, v.z);
      }
      if (transform.Determinant() < 0) std::swap(triangle[1], triangle[2]);
    }
  });
  return triangles;
}

/// Leaves each vertex of an OBJ three numbers, with a digit before any point. assimp would not
/// count ".5", and would divide by a fourth number, which is a weight that only curves use.
std::string with_plain_vertices(std::string_view obj) {
  constexpr std::string_view blank = " \t\r\n";
  std::string out;
  while (!obj.empty()) {
    std::string_view line = obj.substr(0, std::min(obj.find('\n'), obj.size() - 1) + 1);
    obj.remove_prefix(line.size());
    const auto next_word = [&] {
      line.remove_prefix(std::min(line.find_first_not_of(blank), line.size()));
      const std::string_view word = line.substr(0, line.find_first_of(blank));
      line.remove_prefix(word.size());
      return word;
    };
    if (const std::string_view whole = line;
        next_word() != "v" || line.find('\\') != std::string_view::npos) {
      out += whole;
      continue;
    }
    out += 'v';
    for (int axis = 0; axis < 3; ++axis) {
      const std::string_view number = next_word();
      out.append(number.starts_with('.') ? " 0" : " ").append(number);
    }
    out += '\n';
  }
  return out;
}

/// A GLB's first chunk, of JSON, should be padded to four bytes, and assimp takes that for granted.
/// Says whether the padding was missing.
bool pad_glb(std::string& bytes) {
  constexpr std::size_t file_size_at = 8;
  constexpr std::size_t json_size_at = 12;
  constexpr std::size_t json_at = 20;
  if (!bytes.starts_with("glTF") || bytes.size() < json_at) return false;
  const auto size = ByteReader(std::string_view(bytes).substr(json_size_at)).next<std::uint32_t>();
  if (size % 4 == 0 || size > bytes.size() - json_at) return false;
  const std::string_view rest = std::string_view(bytes).substr(json_at + size);
  // Some writers pad it, and only leave that out of its size.
  if (!rest.empty() && rest.find("BIN", 4) != 4) return false;
  const std::uint32_t padding = 4 - (size % 4);
  bytes.insert(json_at + size, padding, ' ');
  ByteWriter sizes;
  sizes.numbers(static_cast<std::uint32_t>(bytes.size()), size + padding);
  bytes.replace(file_size_at, 8, sizes.take());
  return true;
}

std::vector<fluid::Triangle> read_triangles(std::string bytes, const Path& path, bool z_is_up) {
  const std::string extension = extension_of(path);
  const bool binary_stl = extension == ".stl" && is_binary_stl(bytes);
  if (!binary_stl) bytes = to_utf8(bytes);
  const bool mended = extension == ".glb" && pad_glb(bytes);
  if (extension == ".obj") bytes = with_plain_vertices(bytes);
  const MeshCounts counts = count_mesh(bytes, extension);
  check_triangles(std::max(counts.triangles, counts.vertices / 3));
  require(counts.triangles > 0, "it has no faces");
  // assimp takes a binary STL with anything after its facets for text.
  if (binary_stl) bytes.resize(84 + (50 * static_cast<std::size_t>(counts.triangles)));

  constexpr unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate;
  Assimp::Importer importer;
  // Only glTF needs the files beside it.
  const aiScene* const scene =
      extension.starts_with(".gl") && !mended
          ? importer.ReadFile(to_text(path), steps)
          : importer.ReadFileFromMemory(bytes.data(), bytes.size(), steps, extension.c_str() + 1);
  require(scene != nullptr && scene->mRootNode != nullptr,
          fmt::format(
              "cannot read it as a mesh: {}",
              replace_all(importer.GetErrorString(), "$$$___magic___$$$", to_text(path.stem()))));
  std::vector<fluid::Triangle> triangles = triangles_of(*scene, z_is_up);
  require(!triangles.empty(), "it has no faces");
  return triangles;
}

}  // namespace

fluid::MeshField load_mesh(const Path& path, const MeshDef& def) {
  if (!is_mesh_name(path)) {
    throw Error(ErrorCode::bad_mesh,
                fmt::format("{}: a mesh's name must end in .stl, .obj, .ply, .gltf or .glb",
                            to_text(path)));
  }
  std::string bytes = read_file(path, max_mesh_bytes);
  try {
    return fluid::field_of(read_triangles(std::move(bytes), path, def.z_is_up), def.field);
  } catch (const Error& error) {
    throw Error(error.code() == ErrorCode::too_large ? error.code() : ErrorCode::bad_mesh,
                fmt::format("{}: {}", to_text(path), error.what()));
  }
}

}  // namespace alluvium::io
