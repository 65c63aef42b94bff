// Format 1 had the same fields as format 2, one after another and with no tags. This cuts them into
// sections. It knows only their sizes, so that it need never change when the readers do.
//
//   sand    0, about, materials, definition, tick, emitters, tiles of seven planes
//   fluid   1, about, solver's number, tank, gravity, settings, liquids, obstacles, drains,
//   emitters,
//           probes, a state, and 0 or else 1 and the state before the shortened steps

#include "io/saves/format_1.hpp"

#include <array>

#include "io/saves/sections.hpp"

namespace alluvium::io {
namespace {

class Migration {
 public:
  explicit Migration(std::string_view payload) : in_(payload) {}

  std::string run() {
    const auto kind = in_.next<std::uint8_t>();
    require(kind <= 1, "it names a kind that does not exist");
    section("info", [this] { text(); });
    kind == 0 ? sand() : fluid();
    require(in_.at_end(), "there are stray bytes after its world");
    return out_.take();
  }

 private:
  static constexpr std::uint64_t point = 24;

  void section(std::string_view tag, const std::function<void()>& content) {
    write_section(out_, tag, [&](ByteWriter& /*out*/) { content(); });
  }
  void copy(std::uint64_t bytes) { out_.block(std::span<const char>(in_.take(bytes))); }
  template <class T>
  T number() {
    const T value = in_.next<T>();
    out_.numbers(value);
    return value;
  }
  void text() { copy(number<std::uint32_t>()); }
  void list(std::string_view tag, const std::function<void()>& item) {
    section(tag, [&] {
      for (auto left = number<std::uint32_t>(); left > 0; --left) item();
    });
  }

  void sand() {
    section("MATS", [this] { text(); });
    section("SAND", [this] { copy(4 + 4 + 8 + 8 + 1 + 8); });
    list("EMIT", [this] { copy(1 + 16 + 24 + 8); });
    // A tile's first byte had a bit for each of five planes of cells and two of heat.
    ByteWriter heat;
    section("CELL", [&] {
      while (!in_.at_end()) {
        const auto varied = in_.next<std::uint8_t>();
        planes(out_, varied != 0, varied & 31, 5);
        planes(heat, varied != 0, (varied >> 5) & 3, 2);
      }
    });
    section("HEAT", [&] { out_.block(std::span<const char>(heat.take())); });
  }

  void planes(ByteWriter& to, bool any, int varied, int count) {
    to.numbers(static_cast<std::uint8_t>(any ? 0x80 | varied : 0));
    for (int plane = 0; any && plane < count; ++plane)
      to.block(std::span<const char>(in_.take(((varied >> plane) & 1) != 0 ? 1024 : 1)));
  }

  void fluid() {
    const auto solver = in_.next<std::uint8_t>();
    require(solver <= 1, "it names a kind that does not exist");
    section("TANK", [&] {
      out_.text(solver == 0 ? "dfsph" : "relaxed");
      copy(32 + (4 * point));
    });
    list("SETS", [this] {
      text();
      copy(8);
    });
    list("LIQS", [this] {
      shape();
      copy(point);
    });
    list("OBST", [this] { shape(); });
    list("DRAI", [this] { shape(); });
    list("EMIT", [this] { copy((2 * point) + 24); });
    list("PROB", [this] {
      text();
      copy(1 + point + 8);
    });
    section("STAT", [&] { state(solver == 0); });
    if (in_.next<std::uint8_t>() != 0) section("prev", [&] { state(solver == 0); });
  }

  void shape() {
    const auto kind = number<std::uint8_t>();
    copy(point);
    if (kind < 2) {
      copy(kind == 0 ? point : 8);
      return;
    }
    std::uint64_t nodes = 1;
    for (int axis = 0; axis < 3; ++axis) nodes *= std::min(number<std::uint32_t>(), 1U << 20);
    copy(8 + (4 * nodes));
  }

  void state(bool keeps_warm_start) {
    copy(8 + 40 + 4 + 24 + (6 * point) + 64);
    const std::uint64_t bytes = 4 * std::uint64_t{number<std::uint32_t>()};
    copy(6 * bytes);
    const std::string_view pressure = in_.take(bytes);
    const std::string_view warm_start = in_.take(bytes);
    const std::string_view density = in_.take(bytes);
    copy(bytes);
    const auto channel = [&](std::string_view name, std::string_view values) {
      out_.text(name);
      out_.block(std::span(values));
    };
    channel("pressure", pressure);
    channel("density", density);
    if (keeps_warm_start) channel("warm_start", warm_start);
  }

  ByteReader in_;
  ByteWriter out_;
};

}  // namespace

std::string migrate_format_1(std::string_view payload) { return Migration(payload).run(); }

}  // namespace alluvium::io
