// The part of `Scene` that needs zlib or a disk. JavaScript has its own of both.

#include <fstream>

#include "io/packing/packed_save.hpp"
#include "library/scene_state.hpp"

namespace alluvium {
namespace {

/// By its first bytes, so that a file past its limit is refused before it is read.
bool holds_a_save(const std::filesystem::path& path) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return false;
  std::string start(4, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return io::is_save(start);
}

std::string packed(const Scene& scene) {
  return io::pack_save(SceneAccess::started(scene), {}, true);
}

}  // namespace

Scene Scene::load(std::span<const std::uint8_t> save, std::string_view name) {
  const std::string_view bytes(reinterpret_cast<const char*>(save.data()), save.size());
  return SceneAccess::wrap(io::decode_save(bytes, std::string(name)), name);
}

Scene Scene::read(const std::filesystem::path& file) {
  const std::string name = io::to_text(file);
  const auto most = static_cast<std::size_t>(io::max_save_bytes);
  if (holds_a_save(file) || io::is_save_name(file))
    return SceneAccess::wrap(io::decode_save(io::read_file(file, most), name), name);
  return parse(io::read_file(file, io::max_scene_bytes), name);
}

std::vector<std::uint8_t> Scene::save() const {
  const std::string bytes = packed(*this);
  return {bytes.begin(), bytes.end()};
}

void Scene::write(const std::filesystem::path& file) const { io::write_file(file, packed(*this)); }

}  // namespace alluvium
