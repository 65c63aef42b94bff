#pragma once

#include <vector>

#include "sand/field/zone.hpp"

namespace alluvium::sand {

/// Nodes. A smaller pool is a crevice, whose pressure means nothing.
inline constexpr int least_true_pool = 4;

/// Wet pieces that are joined, whatever their liquids, and of which the field carries some.
struct Pool {
  int calm = 0;              ///< It is left to settle when this has grown enough.
  bool lively = false;       ///< Some of it is fast.
  bool shifted = false;      ///< Some cell of it has moved.
  bool is_open = false;      ///< It has a surface, and not just at bubbles.
  bool anchored = false;     ///< Or else its pressure has been tied to a known one.
  std::int64_t descent = 0;  ///< Rows, by all its cells together.
  int size = 0;              ///< Its nodes, from the start of the tick.
  int nodes = 0;
  int lively_nodes = 0;
  int swelling_nodes = 0;
};

/// Finds the pools of a zone. They are numbered from 1.
class Pools {
 public:
  /// Gives each piece of a pool, and each dry one beside it, that pool's number, and says which
  /// cells are carried. A pool that has been calm for long enough is left out, and is spent.
  void find(const Grid& grid, Zone& zone, Field& field);
  /// After the liquid has moved.
  void count_calm(const Tick& tick, const Zone& zone, Field& field);

  std::vector<Pool> all;

 private:
  /// Wet nodes of a group that are joined in a row.
  struct Run {
    int group;
    Nodes nodes;
  };
  /// A run, or after those a minor piece.
  struct Member {
    int parent;
    int calm = 0;
    bool carried = false;
    int pool = 0;
  };

  void list_runs(const Zone& zone);
  [[nodiscard]] int member_at(const Zone& zone, Spot spot) const;
  int root_of(int member);
  void join(int first, int second);
  void join_all(const Zone& zone);
  void number(const Grid& grid, Zone& zone, Field& field);
  static void add_fringe(Zone& zone);

  std::vector<Run> runs_;
  std::vector<Run> starts_;  ///< By group: its first run, and where its runs start.
  std::vector<Member> members_;
};

}  // namespace alluvium::sand
