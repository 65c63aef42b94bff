#pragma once

#include <string>
#include <string_view>

// What to say of a picture that cannot be decoded. The first sixteen bytes are enough.

namespace alluvium::io {

/// Names its kind, if that is known.
[[noreturn]] void refuse_picture(std::string_view bytes, const std::string& file);

/// For a file that is about to be read as text: throws if its bytes or its name are a picture's.
void refuse_foreign_picture(std::string_view bytes, const std::string& file);

}  // namespace alluvium::io
