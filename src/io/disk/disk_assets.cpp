#include "io/disk/disk_assets.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/meshes/mesh_file.hpp"
#include "io/pictures/picture_file.hpp"

namespace alluvium::io {
namespace {

Path find_beside(const Path& scene, std::string_view name) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const Path folder = scene.parent_path();
  if (fs::exists(folder / to_path(name), ignored)) return folder / to_path(name);
  Path path = folder;
  for (const Path& part : to_path(replace_all(name, "\\", "/"))) {
    std::vector<std::string> alike;
    if (!fs::exists(path / part, ignored)) {
      for (fs::directory_iterator entry(path.empty() ? "." : path, ignored), end; entry != end;
           entry.increment(ignored)) {
        const std::string own = to_text(entry->path().filename());
        if (lower_case(own) == lower_case(to_text(part))) alike.push_back(own);
      }
    }
    if (alike.size() > 1) {
      std::ranges::sort(alike);
      throw Error(
          ErrorCode::unreadable_file,
          fmt::format("'{}' could be {}, which differ only in letter case; spell it as one of them",
                      to_text(part), join(alike, " or ")));
    }
    path /= alike.empty() ? part : to_path(alike.front());
  }
  return path;
}

}  // namespace

Assets disk_assets() {
  return {find_beside,
          [](const Path& path) {
            return decode_picture(read_file(path, max_picture_bytes), to_text(path));
          },
          load_mesh};
}

}  // namespace alluvium::io
