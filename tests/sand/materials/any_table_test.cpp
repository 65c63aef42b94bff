#include <gtest/gtest.h>

#include "core/text.hpp"
#include "sand/world/clip.hpp"
#include "support/seeds.hpp"
#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

/// Writes a table in which every key takes any value that the reader allows, and often an extreme.
class TableWriter {
 public:
  explicit TableWriter(std::uint64_t seed)
      : pick_(seed), size_(pick_.between(3, seed % 40 == 0 ? 256 : 9)) {}

  std::string text() {
    std::string text;
    for (int id = 0; id < size_; ++id)
      text += fmt::format("[[material]]\n{}\n", join(keys_of(id), "\n"));
    return text;
  }

 private:
  using Keys = std::vector<std::string>;

  bool one_in(int odds) { return pick_.between(1, odds) == 1; }
  int whole(int low, int high) {
    return one_in(2) ? pick_.between(low, high) : low + (pick_.between(0, 1) * (high - low));
  }
  std::string any_of(const Keys& values) {
    return values[pick_.between(0, static_cast<int>(values.size()) - 1)];
  }
  std::string name() { return fmt::format("'m{}'", pick_.between(0, size_ - 1)); }
  std::string chance() { return any_of({"0", "1", "1", "0.5", "'1/20'", "1e-12"}); }
  std::string outcome() {
    if (!one_in(3)) return name();
    return one_in(4) ? "{}"
                     : fmt::format("{{ m0 = 0.25, m{} = 0.5 }}", pick_.between(1, size_ - 1));
  }
  void maybe(Keys& keys, int odds, std::string_view key, const auto& value) {
    if (one_in(odds)) keys.push_back(fmt::format("{} = {}", key, value));
  }

  std::string side(bool faces) {
    return std::string(sand::rule_sides[pick_.between(0, faces ? 13 : 7)].name);
  }
  std::string selection() {
    return one_in(2) ? name() : any_of({"'solids'", "'m0'", "'liquids'", "'#odd'"});
  }

  /// What the material has, of the keys that a reaction may need.
  struct Needs {
    bool faces = false;
    bool falls = false;
    bool electric = false;
    bool soaks = false;
  };

  void add_machinery(Keys& keys, bool touches, Needs needs) {
    const auto speed = [&] { return fmt::format("[{}, {}]", whole(-15, 15), whole(-15, 15)); };
    if (touches) {
      maybe(keys, 2, "toward", fmt::format("['{}', '{}']", side(needs.faces), side(needs.faces)));
      maybe(keys, 4, "throws", speed());
      if (one_in(3)) {
        maybe(keys, 1, "passes", "true");
        maybe(keys, 2, "head", whole(0, 1000));
      } else {
        maybe(keys, 2, "swaps", "true");
      }
    }
    maybe(keys, 4, "when", fmt::format("{{ {} = {} }}", side(needs.faces), selection()));
    maybe(keys, 4, "unless", fmt::format("{{ around = {} }}", selection()));
    maybe(keys, 8, any_of({"pressure_above", "pressure_up_to"}), whole(-2, 2) / 100.0);
    maybe(keys, 4, "warms", whole(-255, 255));
    maybe(keys, 6, "gas", whole(-1000, 1000));
    maybe(keys, 6, "blows", whole(-15, 15));
    if (needs.faces) maybe(keys, 3, "turns", "true");
    if (needs.falls) maybe(keys, 4, "leaps", speed());
    if (needs.electric) maybe(keys, 2, "charged", any_of({"true", "false"}));
    if (needs.soaks) maybe(keys, 2, "wet", any_of({"true", "false"}));
  }

  std::string reaction(int id, Needs needs) {
    if (one_in(8)) {
      return fmt::format("{{ {} = {}, latent = {}, becomes = {} }}", any_of({"above", "up_to"}),
                         whole(0, sand::max_heat), any_of({"1", "40", "100000"}), outcome());
    }
    const std::string other = one_in(2) ? fmt::format("'m{}'", id) : name();
    Keys keys;
    const bool touches = !one_in(4);
    if (touches) {
      maybe(
          keys, 1, "touching",
          one_in(3) ? any_of({"'solids'", "'powders'", "'liquids'", "['gases', 'fires']"}) : other);
      maybe(keys, 2, "other_becomes", outcome());
    }
    if (one_in(2)) add_machinery(keys, touches, needs);
    if (one_in(3)) {
      maybe(keys, 1, "gives_off", name());
    } else {
      maybe(keys, 1, "becomes", outcome());
      maybe(keys, 3, "blast", one_in(8) ? sand::max_blast : whole(1, 4));
      maybe(keys, 4, "gives_off", name());
    }
    maybe(keys, 2, "burst", "true");
    maybe(keys, 4, "above", whole(0, sand::max_heat));
    maybe(keys, 4, "up_to", whole(0, sand::max_heat));
    maybe(keys, 1, "chance", chance());
    return fmt::format("{{ {} }}", join(keys, ", "));
  }

  Keys keys_of(int id) {
    std::string kind = id == sand::empty_id ? "empty" : "solid";
    if (id > sand::wall_id) kind = any_of({"solid", "powder", "liquid", "liquid", "gas", "fire"});
    const bool falls = kind == "powder" || kind == "liquid";
    const bool rises = kind == "gas" || kind == "fire";
    Keys keys{fmt::format("name = 'm{}'", id), fmt::format("kind = '{}'", kind),
              "colour = [9, 9, 9]"};
    const int top_speed = falls ? whole(1, sand::max_speed) : int{rises};
    if (top_speed > 0) maybe(keys, 1, "top_speed", top_speed);
    if (kind == "liquid") maybe(keys, 1, "spread", whole(1, sand::max_speed));
    if (kind == "liquid") maybe(keys, 3, "viscosity", any_of({"1.5", "1000"}));
    if (kind == "solid" || falls)
      maybe(keys, 2, "conduction", any_of({"'none'", "'low'", "'high'"}));
    if (rises || kind == "powder") maybe(keys, 2, "clings_to", name());
    maybe(keys, 2, "density",
          any_of({"1", "1.25", "999", "1001", "13000", "100000", fmt::to_string(whole(1, 9000))}));
    maybe(keys, 2, "gravity", whole(1, 4) / 4.0);
    maybe(keys, 2, "period", whole(1, 4));
    maybe(keys, 2, "slide", whole(0, 8 * top_speed) / 8.0);
    maybe(keys, 2, "air_drag", whole(0, 99) / 100.0);
    maybe(keys, 2, "friction", whole(0, 99) / 100.0);
    maybe(keys, 2, "slipperiness", whole(0, 100) / 100.0);
    maybe(keys, 3, "blast_proof", "true");
    maybe(keys, 2, "fades", "true");
    if (id <= sand::wall_id) return keys;

    const Needs needs{one_in(2), falls, one_in(2), kind == "powder" && one_in(2)};
    if (needs.faces) maybe(keys, 1, "faces", any_of({"'left'", "'up'", "'down'", "'either'"}));
    if (needs.soaks) maybe(keys, 1, "soaks", fmt::format("'m{}'", pick_.between(1, size_ - 1)));
    if (needs.electric) {
      const int last = kind != "solid" ? 1 : needs.faces ? 8 : 5;
      maybe(keys, 1, "electric",
            fmt::format("'{}'", sand::electric_names()[pick_.between(1, last)]));
      maybe(keys, 2, "lag", whole(1, sand::max_lag));
    }
    maybe(keys, 3, "tags", fmt::format("['odd', {}]", name()));
    maybe(keys, 4, "starts_at", whole(0, sand::max_heat));
    maybe(keys, 4, "heat", whole(0, sand::max_heat));
    maybe(keys, 2, "leaves", outcome());
    if (kind == "solid" && one_in(3)) {
      maybe(keys, 1, "copies", chance());
    } else {
      maybe(keys, 3, "life",
            any_of({"[1, 1]", "[1, 40]", "[255, 256]", "[1, 1000000]", "[511, 511]"}));
    }
    Keys reactions(std::max(pick_.between(-2, 3), 0));
    std::ranges::generate(reactions, [&] { return reaction(id, needs); });
    maybe(keys, 1, "reactions", fmt::format("[{}]", join(reactions, ", ")));
    return keys;
  }

  Picker pick_;
  int size_;
};

std::shared_ptr<const sand::Materials> random_table(std::uint64_t seed) {
  return sand::Materials::parse(TableWriter(seed).text(), "random.toml");
}

void expect_sound_run(const sand::Scene& scene, int ticks) {
  World world = sand::build_world(scene, {.threads = 1});
  World awake = sand::build_world(scene, {.threads = 1, .sleep = false});
  world.advance(ticks / 2);
  // As a save has it: written out, and read again.
  sand::Snapshot saved = world.snapshot();
  saved.def.materials = sand::Materials::parse(world.materials().with({})->text(), "saved.toml");
  World resumed = make_world(saved.def);
  resumed.restore(saved);
  world.advance(ticks / 2);
  resumed.advance(ticks / 2);
  awake.advance(ticks);
  EXPECT_EQ(awake.hash(), world.hash());
  EXPECT_EQ(resumed.hash(), world.hash());

  std::vector<std::int64_t> cells(world.materials().size());
  const sand::Clip all(world, world.bounds());
  for (const sand::PackedCell& cell : all.cells.pixels) ++cells[cell.material];
  EXPECT_EQ(world.counts(), cells);
}

TEST(AnyTable, RunsTheSameAwakeAsleepAndResumedAndKeepsItsBooks) {
  for (int seed = 1; seed <= 8 * seeds_or(16); ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    sand::Scene scene = random_scene(seed, random_table(seed));
    // Small, since every cell may blast in every tick.
    scene.def.width = std::min(scene.def.width, 70);
    scene.def.height = std::min(scene.def.height, 36);
    for (sand::Coat& coat : scene.coats) {
      if (auto* rect = std::get_if<Rect>(&std::get<sand::Shape>(coat.area)))
        *rect = {rect->x % 70, rect->y % 36, 1 + (rect->width / 3), 1 + (rect->height / 3)};
    }
    expect_sound_run(scene, 40);
  }
}

TEST(AnyTable, DoesSoWithAllItsMaterialsStirredTogether) {
  for (int seed = 1; seed <= 100 * seeds_or(16); ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    sand::Scene scene{.def = {.width = 12, .height = 12, .materials = random_table(seed)}};
    for (int id = 2; id < scene.def.materials->size(); ++id)
      scene.coats.push_back({Rect{0, 0, 12, 12}, static_cast<MaterialId>(id), 1.0 / id});
    expect_sound_run(scene, 4);
  }
}

TEST(AnyTable, ABlastTakesItsOwnCellThoughItsBurstHasMadeThatAPowder) {
  World world =
      make_world({.width = 64,
                  .height = 64,
                  .materials = built_in_and("{ name = 'bomb', like = 'stone', reactions = [{ "
                                            "touching = 'bomb', other_becomes = 'sand', "
                                            "burst = true, blast = 4, becomes = 'fire' }] }")});
  paint(world, "bomb", Rect{30, 30, 2, 1});
  world.advance();
  EXPECT_EQ(count(world, "bomb"), 0);
  EXPECT_EQ(count(world, "sand"), 1);
  EXPECT_EQ(count(world, "fire", {30, 30, 2, 1}), 1);
}

TEST(Pasting, ASourceGoesOnMakingTheMaterialOfThatNameOrElseIsBlank) {
  const std::string tar = "{ name = 'tar', like = 'sand' }";
  const std::string grit = "{ name = 'grit', like = 'sand' }";
  World first = make_world({.width = 9, .height = 9, .materials = built_in_and(tar + ',' + grit)});
  paint(first, "source", Rect{4, 4, 1, 1});
  paint(first, "tar", Rect{3, 3, 3, 1});
  first.advance(20);
  const auto pasted_among = [&](const std::string& rows) {
    World world = make_world({.width = 9, .height = 9, .materials = built_in_and(rows)});
    sand::Clip(first, {4, 4, 1, 1}).paste(world, 4, 4);
    world.advance(100);
    return world;
  };
  EXPECT_GT(count(pasted_among(grit + ',' + tar), "tar"), 0);
  EXPECT_EQ(count(pasted_among(grit + ',' + tar), "grit"), 0);
  EXPECT_EQ(count(pasted_among(grit), "empty"), 80);
}

TEST(Pasting, ALifeDoesNotBecomeATintNorNoLifeASuddenDeath) {
  const auto pasted = [](const std::string& from, const std::string& to) {
    World first = make_world({.width = 1, .height = 1, .materials = built_in_and(from)});
    World second = make_world({.width = 1, .height = 1, .materials = built_in_and(to)});
    paint(first, "gel", whole(first));
    sand::Clip(first, whole(first)).paste(second, 0, 0);
    second.advance(5);
    return second;
  };
  const std::string lasting = "{ name = 'gel', like = 'stone' }";
  const std::string mortal = "{ name = 'gel', like = 'stone', life = [100, 100] }";
  EXPECT_EQ(sand::Clip(pasted(mortal, lasting), {0, 0, 1, 1}).cells.at(0, 0).life, 0);
  EXPECT_EQ(count(pasted(lasting, mortal), "gel"), 1);
}

}  // namespace
}  // namespace alluvium::test
