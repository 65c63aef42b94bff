#include "core/text.hpp"
#include "fuzz/exercise.hpp"
#include "io/disk/disk_assets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace alluvium;
  const std::string text = lower_case(to_utf8({data, size}));
  const auto has = [&](const char* part) { return text.find(part) != std::string::npos; };
  // It must not wander through the machine's files.
  if ((has("image") || has("mesh")) && (has("/") || has("\\") || has(".."))) return -1;
  test::read_and_exercise([&] {
    return io::parse_scene({data, size}, "no-such-folder/fuzz.toml", {}, io::disk_assets());
  });
  return 0;
}
