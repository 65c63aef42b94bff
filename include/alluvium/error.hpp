#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace alluvium {

/// Later versions may add codes. Their names last, and their numbers may not.
enum class ErrorCode : std::uint8_t {
  // The user's input is at fault.
  usage,
  unreadable_file,
  syntax,
  unknown_key,
  missing_key,
  unknown_name,
  bad_value,
  bad_picture,
  bad_mesh,
  damaged_save,
  newer_save,
  too_large,
  stale_handle,
  // The input was fine, and the run failed.
  write_failed,
  unstable,
  no_window,
  gpu,
};

/// The one exception that Alluvium throws. Its message is written for the user.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

  [[nodiscard]] ErrorCode code() const { return code_; }
  [[nodiscard]] bool is_bad_input() const { return code_ < ErrorCode::write_failed; }

 private:
  ErrorCode code_;
};

}  // namespace alluvium
