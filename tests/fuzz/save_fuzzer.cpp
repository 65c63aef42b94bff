#include "fuzz/exercise.hpp"
#include "io/disk/save_codecs.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace alluvium;
  const std::string_view bytes(data, size);
  // No mutation gets past the checksum, so any other input is taken for an unpacked payload.
  test::read_and_exercise([&] {
    return io::is_save(bytes) ? io::decode_save(bytes, "fuzz")
                              : io::read_payload(bytes, "fuzz", bytes < "A" ? 1 : 2);
  });
  return 0;
}
