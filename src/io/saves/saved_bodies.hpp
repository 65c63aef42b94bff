#pragma once

#include "io/files/bytes.hpp"
#include "sand/bodies/body.hpp"
#include "sand/cells/world_def.hpp"

// The section `BODY`.

namespace alluvium::io {

void write_roster(ByteWriter& stream, const sand::Roster& roster);
[[nodiscard]] sand::Roster read_roster(ByteReader& stream, const sand::WorldDef& def);

}  // namespace alluvium::io
