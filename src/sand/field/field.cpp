#include "sand/field/field.hpp"

#include <cstring>

#include "sand/field/kernels.hpp"
#include "sand/field/node_bytes.hpp"

namespace alluvium::sand {

/// A node in a snapshot or a save.
struct Field::Record {
  float u;
  float v;
  float pressure;
  Bypass bypass;
  std::uint32_t carried;
  std::uint32_t calm;
};

Field::Field(const Grid& grid)
    : nodes(grid),
      velocity{ZeroedBuffer<float>(nodes.size()), ZeroedBuffer<float>(nodes.size())},
      pressure(nodes.size()),
      bypass(nodes.size()),
      calm(nodes.size()),
      carried(grid.index(grid.strips, 0)),
      astir(grid.width, grid.height),
      was_astir(astir),
      grid_(grid) {}

void push_faces(const NodeGrid& nodes, Faces& faces, ChunkSet& astir, int axis, int x, int y,
                float speed, float share) {
  for (const int side : {0, 1}) {
    const int column = (x / node_size) + (axis == 0 ? side : 0);
    const int row = (y / node_size) + (axis == 1 ? side : 0);
    if (column >= nodes.columns || row >= nodes.rows) return;
    float& face = faces[axis][nodes.index(column, row)];
    face += share * (speed - face);
    mark_faces(astir, column, row);
  }
}

void Field::push(int axis, int x, int y, float speed, float share) {
  push_faces(nodes, velocity, astir, axis, x, y, speed, share);
}

void Field::carry(int strip, int y, Lanes lanes) {
  carried[grid_.index(strip, y)] |= lanes;
  astir.mark(strip, y / chunk_size, lanes);
}

void Field::find_carrying(ChunkSet& chunks) const {
  chunks.clear();
  astir.for_each_tile([&](int strip, int band) {
    Lanes lanes = 0;
    for (int y = band * chunk_size; y < grid_.band_end(band); ++y)
      lanes |= carried[grid_.index(strip, y)];
    chunks.mark(strip, band, lanes);
  });
}

Spell Field::count_down(int first, Nodes which) {
  if (!has_counts(first)) return Spell::none;
  Spell spell = Spell::none;
  for (const int node : SetBits(which)) {
    std::uint8_t& count = calm[first + node];
    if (count > spent) spell = std::max(spell, count > spent + 1 ? Spell::runs : Spell::ended);
    count = count > spent + 1 ? count - 1 : 0;
  }
  return spell;
}

Spell Field::still(int strip, int band) {
  Spell spell = Spell::none;
  for (int y = band * chunk_size; y < grid_.band_end(band); y += node_size) {
    const int first = nodes.index_of_cell(strip * strip_width, y);
    for (ZeroedBuffer<float>& faces : velocity) std::fill_n(&faces[first], group_nodes, 0.0F);
    std::fill_n(&bypass[first], group_nodes, Bypass{});
    spell = std::max(spell, count_down(first, all_nodes));
  }
  return spell;
}

void Field::stop() {
  std::swap(astir, was_astir);
  astir.clear();
  was_astir.for_each_tile([&](int strip, int band) {
    for (int y = band * chunk_size; y < grid_.band_end(band); ++y) {
      carried[grid_.index(strip, y)] = 0;
      std::fill_n(&calm[nodes.index_of_cell(strip * strip_width, y)], group_nodes, 0);
    }
    still(strip, band);
  });
}

void Field::add_active(ChunkSet& chunks) const {
  chunks.add(astir);
  chunks.add(was_astir);
}

std::size_t Field::bytes() const {
  return (3 * pressure.bytes()) + bypass.bytes() + calm.bytes() + carried.bytes() +
         (2 * astir.bytes());
}

Field::Record Field::record_of(int column, int row) const {
  const int node = nodes.index(column, row);
  return {without_sign_of_zero(velocity[0][node]),     without_sign_of_zero(velocity[1][node]),
          without_sign_of_zero(pressure[node]),        bypass[node],
          read_patch(grid_, &carried[0], column, row), calm[node]};
}

bool Field::is_blank(int strip, int band) const {
  for (int y = band * chunk_size; y < grid_.band_end(band); ++y) {
    if (carried[grid_.index(strip, y)] != 0) return false;
    const int first = nodes.index_of_cell(strip * strip_width, y);
    const auto has_none = [&](const auto& values) {
      return is_zero(std::span(&values[first], group_nodes));
    };
    if (y % node_size == 0 && !(has_none(velocity[0]) && has_none(velocity[1]) &&
                                has_none(pressure) && has_none(bypass) && has_none(calm)))
      return false;
  }
  return true;
}

void Field::read_nodes(int strip, int band, std::span<Plane> planes) const {
  for_each_node(nodes, strip, band, [&](int place, int column, int row) {
    put_node(planes, place, record_of(column, row));
  });
}

void Field::write_nodes(int strip, int band, std::span<const Plane> planes) {
  for_each_node(nodes, strip, band, [&](int place, int column, int row) {
    const auto record = get_node<Record>(planes, place);
    if (is_same_record(record, record_of(column, row))) return;
    const int node = nodes.index(column, row);
    velocity[0][node] = within(record.u, max_speed);
    velocity[1][node] = within(record.v, max_speed);
    pressure[node] = within(record.pressure, greatest_pressure);
    bypass[node] = record.bypass;
    calm[node] = static_cast<std::uint8_t>(record.calm);
    write_patch(grid_, &carried[0], column, row, record.carried & whole_patch);
    astir.mark_cell(column * node_size, row * node_size);
  });
}

void Field::hash(int strip, int y, std::span<std::uint64_t> words) const {
  if (y % node_size != 0) return;
  for (int lane = 0; lane < std::ssize(words); lane += node_size)
    hash_node(words[lane], record_of(((strip * strip_width) + lane) / node_size, y / node_size));
}

}  // namespace alluvium::sand
