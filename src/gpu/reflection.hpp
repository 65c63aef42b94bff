#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace alluvium::gpu {

/// The bindings that some functions of a shader use, themselves or through those that they call,
/// by name. WebGPU wants just these bound, and has no way to ask which they are. No local variable
/// may have the name of a binding.
[[nodiscard]] std::map<std::string, std::uint32_t> used_bindings(
    std::string_view wgsl, std::vector<std::string_view> functions);

}  // namespace alluvium::gpu
