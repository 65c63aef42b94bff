#include "studio/session/session.hpp"

namespace alluvium::studio {
namespace {

constexpr std::array every_kind{WorldKind::sand, WorldKind::fluid};

}  // namespace

Session::Session(Host host, Storage& storage, Preferences& preferences)
    : host_(std::move(host)),
      preferences_(preferences),
      documents_(storage,
                 {[this](WorldKind kind) {
                    find(kind)->ask_for_capture([this, kind](std::optional<Capture> capture) {
                      documents_.hear_answer(kind, std::move(capture));
                    });
                  },
                  [this](WorldKind kind, const Revision& base) { find(kind)->set_base(base); },
                  [this](const std::string& news) { tell(news); }}),
      browser_(documents_, {[this](const Version& version) { open_version(version, [] {}); },
                            [this](Question question) { ask(std::move(question)); }}) {}

WorldView* Session::find(WorldKind kind) {
  if (kind == WorldKind::sand) return sand_.get();
  return fluid_.get();
}

SandEditor* Session::sand_editor() {
  return sand_ && shown_ == WorldKind::sand && !lacks_fluid_ ? &sand_->editor() : nullptr;
}

void Session::use_device(gpu::Device& device) {
  device_ = &device;
  for (const WorldKind kind : every_kind) {
    if (WorldView* const open = find(kind)) open->use_device(device);
  }
}

void Session::set_canvas(gpu::Region canvas, double scale) {
  canvas_ = canvas;
  scale_ = scale;
  if (ready_) view().editor().set_canvas(canvas, scale);
}

std::optional<Session::Time> Session::catch_up(Time now) {
  const bool covered =
      hidden_ || closing_ || stopped_ || lacks_fluid_ ||
      (dialog_ != Dialog::none && dialog_ != Dialog::help && dialog_ != Dialog::settings);
  for (const WorldKind kind : every_kind) {
    WorldView* const open = find(kind);
    if (open == nullptr) continue;
    open->suspend(covered || kind != shown_);
    open->deliver();
    if (const std::string cause = open->take_refusal(); !cause.empty())
      tell(fmt::format("That could not be done: {}.", cause));
  }
  remember();
  const std::optional<Time> next = documents_.catch_up(now);
  if (closing_ && documents_.settled()) {
    closing_ = false;
    settle(WorldKind::sand, [this] {
      settle(WorldKind::fluid, [this] {
        if (!documents_.library().holds_only_copy()) return host_.quit();
        ask({"Quit, and lose work?",
             "Earlier work could not be kept. Undo brings a sand world back, so that it can be "
             "saved.",
             {{.name = "Quit", .keys = {"D"}, .perform = host_.quit},
              {.name = "Cancel", .keys = {"Esc"}}}});
      });
    });
  }
  const auto wants_turn = [this](WorldKind kind) {
    return find(kind) != nullptr && find(kind)->wants_turn();
  };
  return std::ranges::any_of(every_kind, wants_turn) ? now : next;
}

std::optional<Session::Time> Session::turn() {
  std::optional<Time> next;
  for (const WorldKind kind : every_kind) {
    if (WorldView* const open = find(kind)) next = earlier(next, open->turn());
  }
  return next;
}

bool Session::begin_frame(double seconds_since_last) {
  view().take_update();
  view().editor().set_canvas(canvas_, scale_);
  if (shown_ == WorldKind::sand) return sand_->editor().gliding() && takes_pointer() && !hidden_;
  const fluid::Point way = takes_pointer() ? held_keys_.way_to_fly() : fluid::Point(0);
  if (way != fluid::Point(0)) fluid_->editor().fly(way, seconds_since_last);
  return way != fluid::Point(0);
}

void Session::set_hidden(bool hidden) {
  if (hidden && !hidden_) documents_.flush();
  hidden_ = hidden;
}

void Session::close() {
  closing_ = true;
  for (const WorldKind kind : every_kind) {
    if (WorldView* const open = find(kind)) open->suspend(true);
  }
  documents_.flush();
}

void Session::stop() {
  close();
  closing_ = false;
  stopped_ = true;
}

void Session::remember() {
  if (!resumed_ || !ready_) return;
  io::Json view = documents_.view();
  view["shown"] = shown_;
  view["materials"] = own_materials_.remember();
  view["drafts"] = form_.remember();
  if (sand_) view["sand"] = sand_->editor().remember();
  if (fluid_) view["fluid"] = fluid_->editor().remember();
  documents_.set_view(std::move(view));
}

void Session::settle(WorldKind kind, const std::function<void()>& then) {
  const bool would_be_lost = documents_.cannot_keep(kind);
  if (!would_be_lost && !documents_.differs_from_file(kind)) {
    then();
    return;
  }
  const std::string& name = documents_.document(kind).name;
  Question question{
      "Save your changes?",
      would_be_lost
          ? fmt::format("“{}” could not be kept, and is nowhere else.", name)
          : fmt::format(
                "“{}” has changes that its file lacks. They are kept in My worlds either way.",
                name),
      {{.name = "Don't save", .keys = {"D"}, .perform = then},
       {.name = "Cancel", .keys = {"Esc"}}}};
  const auto save = [=, this] {
    if (host_.save) return host_.save(kind, false, then);
    turn_to(kind);
    if (host_.download) host_.download();
  };
  question.answers.insert(
      question.answers.begin(),
      {.name = host_.save ? "Save" : "Download", .keys = {"Enter"}, .perform = save});
  ask(std::move(question));
}

void Session::show_dialog(Dialog dialog) {
  if (takes_pointer() && dialog != Dialog::none) {
    release_keys();
    view().editor().release();
    view().editor().leave();
  }
  if (dialog != Dialog::import && dialog != Dialog::question) import_.reset();
  if (dialog == Dialog::library && dialog_ != Dialog::question) browser_.reset();
  dialog_ = dialog;
}

void Session::dismiss() {
  show_dialog(dialog_ == Dialog::question ? under_question_ : Dialog::none);
}

void Session::ask(Question question) {
  if (dialog_ != Dialog::question)
    under_question_ = dialog_ == Dialog::library ? dialog_ : Dialog::none;
  question_ = std::move(question);
  show_dialog(Dialog::question);
}

void Session::attempt(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    if (error.code() == ErrorCode::gpu) throw;
    tell(error.what());
  } catch (const std::bad_alloc&) {
    tell("There is not enough memory for that.");
  }
}

}  // namespace alluvium::studio
