#include "fuzz/exercise.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace alluvium;
  const std::string_view bytes(data, size);
  // No mutation gets past the checksum, so any other input is taken for an unpacked body.
  test::read_and_exercise([&] {
    return io::is_save(bytes) ? io::decode_save(bytes, "fuzz") : io::read_save_body(bytes, "fuzz");
  });
  return 0;
}
