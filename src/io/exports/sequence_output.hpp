#pragma once

#include "io/exports/output.hpp"

namespace alluvium::io {

/// A file for each frame and, if `index` names one, a .pvd that lists them.
///
/// The files of a sequence are of one history at all times. Old frames stay for as long as the new
/// ones turn out the same, and all that are still to be replaced go at the first that does not.
[[nodiscard]] std::unique_ptr<Output> sequence_output(std::string_view pattern,
                                                      Output::Writer writer,
                                                      std::string recipe = {},
                                                      const std::string& index = {});

/// Tells files apart by their bytes, and saves by their worlds alone.
[[nodiscard]] std::uint64_t fingerprint(std::string_view bytes);

}  // namespace alluvium::io
