#include "studio/disk/recent_files.hpp"

#include <algorithm>
#include <fstream>

#include "core/error.hpp"

namespace alluvium::studio {
namespace {

constexpr std::size_t most_recent_files = 8;

}  // namespace

std::vector<io::Path> recent_files(const io::Path& list) {
  std::vector<io::Path> files;
  std::ifstream stream(list);
  std::error_code ignored;
  for (std::string line; files.size() < most_recent_files && std::getline(stream, line);) {
    if (std::filesystem::is_regular_file(io::to_path(line), ignored))
      files.push_back(io::to_path(line));
  }
  return files;
}

void add_recent_file(const io::Path& list, const io::Path& file) {
  std::error_code ignored;
  const io::Path whole = std::filesystem::absolute(file, ignored).lexically_normal();
  std::string text = io::to_text(whole) + '\n';
  for (const io::Path& other : recent_files(list)) {
    if (other != whole) text += io::to_text(other) + '\n';
  }
  try {
    io::write_file(list, text);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
  }
}

}  // namespace alluvium::studio
