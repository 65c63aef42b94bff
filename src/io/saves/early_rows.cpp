// Saves that are in users' hands depend on these numbers and on how they are made, so neither may
// change. That is why nothing here uses the materials' reader or writer, or the project's hasher.
// The list needs no additions, since a save now says for itself which materials it has not changed.

#include "io/saves/early_rows.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "core/text.hpp"

namespace alluvium::io {
namespace {

/// Each row as materials.toml spelled it and, where that differs, as it was written out beside a
/// user's materials. A few have a form from the first table, of 17 rows, too.
constexpr auto early_rows = std::to_array<std::uint64_t>({
    0x19c29e5e86cd5f05,                                          // empty
    0x1dfacc742b26f489, 0x1b13f1b9866ab90b,                      // wall
    0xad9b0ba01464c89f,                                          // stone
    0xaa794feaf1f5e5e1, 0xbbf5f23e565d5989,                      // wood
    0x1f8e477a33e59284,                                          // obsidian
    0x98f5275d2e3e97c5, 0xd68cc7ef831fce13,                      // ice
    0x550d7012813d269f, 0x2094c36154e98763,                      // sand
    0x3c7b40e7b53b1791,                                          // ash
    0xaad065e89413d389, 0x150df6ab45445390,                      // gunpowder
    0x6158b860c0085350,                                          // water
    0xd8378d70326188e0,                                          // oil
    0x2bee7e297b1e99e2, 0x709bc55a87d5c316,                      // lava
    0xa537eabd8f8e2c5d, 0x04a9b97658a25f0d, 0xbc795d7171b29ec5,  // acid
    0x0328a2ad1dae1589, 0xfc484bcd2b05abbf, 0x1a033bd9ef531e9a,  // fire
    0x8c31110e48cc6e2e, 0xf15a59079eae2b8c,                      // ember
    0xa6cc7a233aca5964,                                          // smoke
    0xbca44999c3cd4b52,                                          // steam
    0x66bbcf6c940036ec, 0x061c174b6b064374,                      // salt
    0xa750c79871f51e71, 0xd270cd2b76c5b731,                      // brine
    0x9693e47579f29444, 0xb5475b7cf826f666,                      // soil
    0xbdee6abad4358f38,                                          // mud
    0x9f51ae00b2224b9d, 0xbc3efb73d4a427e1,                      // seed
    0xd8f370f874ee3ba8, 0xfb3dc69b55734654,                      // sprout
    0xcdd883c63b96c47f, 0xf0a4cd1a9aea0fa5,                      // plant
    0x421bd16f29817210,                                          // flower
    0x431a90980bc43dc6, 0xe21311e358c6c53c,                      // snow
    0x6fe24970be5322bc,                                          // glass
    0x5b94c986dde5cd96, 0x3a737781817ddf8c,                      // molten glass
    0x8421643a56062e04, 0x73d041341b616d6c,                      // metal
    0x7906957eff7180ab, 0x65a1889f9bdbe243,                      // molten metal
    0xf0bd9c251f165830,                                          // rust
    0xc5a5c262aa3778ff,                                          // coal
    0xec59054844cb0394,                                          // cinder
    0xfa9a0ebaafa4a2ed,                                          // wax
    0xbcaa42109fd27a9c, 0xbda7d81ac25dc7a8,                      // molten wax
    0x34b689d929ffd505,                                          // methane
    0x272f11a9781f3122,                                          // fuse
    0xea25cf165cd957e1,                                          // spark
    0x345ec72fd211f685,                                          // thermite
    0xced01e0be435fef9,                                          // flare
    0xe29f2da3dda4a049, 0xd374623212588e8f,                      // liquid nitrogen
    0xb107065e58bc7f95, 0x339d645e030b4b9b,                      // cement
    0xe28620ed44279fb1,                                          // wet cement
    0x82f6bba22daff267,                                          // concrete
    0x2b52333130abfb69,                                          // mercury
    0xe80e7239f506d981,                                          // dynamite
    0x1b44bbb74d960999,                                          // source
    0x35e6f7d61086f974,                                          // drain
});

std::string spelled(const std::string& text) { return fmt::format("{}:{}", text.size(), text); }

/// The same for any layout, order of keys or way of writing a number.
std::string spelled(const Value& value) {
  constexpr double any = std::numeric_limits<double>::infinity();
  std::vector<std::string> parts;
  switch (value.type()) {
    case Value::Type::table: {
      std::vector<const Value*> members;
      for (const Value& member : value.members()) members.push_back(&member);
      std::ranges::sort(members, {}, &Value::key);
      for (const Value* member : members)
        parts.push_back(spelled(member->key()) + spelled(*member));
      return fmt::format("{{{}}}", join(parts, ""));
    }
    case Value::Type::array:
      for (const Value& item : value.members()) parts.push_back(spelled(item));
      return fmt::format("[{}]", join(parts, ""));
    case Value::Type::text: return spelled(value.text());
    case Value::Type::flag: return value.flag() ? "T" : "F";
    case Value::Type::integer:
    case Value::Type::real:
      return fmt::format("#{:016x}", std::bit_cast<std::uint64_t>(value.real(-any, any)));
    case Value::Type::date: break;
  }
  return {};
}

std::uint64_t fnv_1a(std::string_view bytes) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<std::uint8_t>(byte)) * 0x100000001b3;
  return hash;
}

}  // namespace

bool is_early_built_in_row(const Value& row) {
  return std::ranges::count(early_rows, fnv_1a(spelled(row))) > 0;
}

}  // namespace alluvium::io
