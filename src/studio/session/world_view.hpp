#pragma once

#include "studio/controls/editor.hpp"
#include "studio/session/runner.hpp"

namespace alluvium::studio {

/// One open world: a sandbox in a runner, an editor and, if there is a GPU, a renderer.
class WorldView {
 public:
  using Time = StepClock::Time;
  /// What ties it to its session.
  struct Wiring {
    Drive drive = Drive::thread;
    std::function<void()> wake;
    std::function<void(Progress)> on_progress;
  };

  WorldView() = default;
  virtual ~WorldView() = default;
  WorldView(const WorldView&) = delete;
  WorldView& operator=(const WorldView&) = delete;

  [[nodiscard]] virtual Editor& editor() = 0;

  // As in `Runner`.
  virtual void suspend(bool suspended) = 0;
  virtual std::optional<Time> turn() = 0;
  [[nodiscard]] virtual bool wants_turn() = 0;
  virtual void deliver() = 0;
  [[nodiscard]] virtual std::string take_refusal() = 0;

  virtual void ask_for_capture(std::function<void(std::optional<Capture>)> answer) = 0;
  virtual void set_base(const Revision& base) = 0;

  /// Also in place of one that was lost.
  virtual void use_device(gpu::Device& device) = 0;
  /// Gives the editor and the renderer what has been simulated, and says whether anything has.
  virtual bool take_update() = 0;
  /// Does what must come before the pass. The size is that of the pass's target.
  virtual void prepare(int /*width*/, int /*height*/) {}
  virtual void draw(gpu::Pass& pass) = 0;
  /// What the world covers of the canvas.
  [[nodiscard]] virtual gpu::Region picture_region() const = 0;

  // For scripts, and only with `Drive::turns`.

  /// Pauses, and goes on by ticks of sand or frames of fluid.
  virtual void advance(std::int64_t count) = 0;
  [[nodiscard]] virtual io::Json summary() = 0;
  [[nodiscard]] virtual Capture capture() = 0;
};

/// What is the same for every kind of sandbox.
template <class Box>
class RunningView : public WorldView {
 public:
  RunningView(Box sandbox, const Wiring& wiring)
      : runner_(std::move(sandbox), wiring.drive, wiring.wake, wiring.on_progress) {}

  void suspend(bool suspended) final { runner_.suspend(suspended); }
  std::optional<Time> turn() final { return runner_.turn(); }
  [[nodiscard]] bool wants_turn() final { return runner_.wants_turn(); }
  void deliver() final { runner_.deliver(); }
  [[nodiscard]] std::string take_refusal() final { return runner_.take_refusal(); }
  void ask_for_capture(std::function<void(std::optional<Capture>)> answer) final {
    runner_.ask([](Box& sandbox) { return sandbox.capture(); }, answer);
  }
  void set_base(const Revision& base) final {
    runner_.post([base](Box& sandbox) { sandbox.set_base(base); });
  }
  [[nodiscard]] Capture capture() final { return runner_.settle().capture(); }

 protected:
  Runner<Box> runner_;
};

}  // namespace alluvium::studio
