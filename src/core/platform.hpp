#pragma once

#include <optional>

/// Every call that is particular to an operating system.
namespace alluvium::platform {

/// How many cores the process is confined to, where the system can say.
[[nodiscard]] std::optional<int> allowed_cores();

[[nodiscard]] bool standard_error_is_terminal();

/// Not safe while another thread reads the environment.
void set_environment(const char* name, const char* value);

}  // namespace alluvium::platform
