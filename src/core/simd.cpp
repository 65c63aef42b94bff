#include "core/simd.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace alluvium {

std::size_t choose_simd(std::string_view wanted, std::span<const std::string> names) {
  std::string name = lower_case(wanted);
  if (name == "auto") return 0;
  if (name == "avx3") name = "avx512";  // Highway's name for it.
  if (const auto found = std::ranges::find(names, name); found != names.end())
    return static_cast<std::size_t>(found - names.begin());
  std::vector<std::string> valid{"auto"};
  valid.insert(valid.end(), names.begin(), names.end());
  throw Error(ErrorCode::unknown_name,
              concat("for this processor, ", unknown_name_message("SIMD target", wanted, valid)));
}

}  // namespace alluvium
