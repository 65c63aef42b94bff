// The part of `Documents` that gets worlds back from the storage.

#include "core/text.hpp"
#include "studio/documents/documents.hpp"

namespace alluvium::studio {
namespace {

/// Takes the entry's version to the end of its journal. If that fails, the version stays as it is.
void replay_journal(const Place::Entry& entry, Storage::Reply& reply, bool with_ticks = true) {
  auto* const sand = reply.world ? std::get_if<sand::Scene>(&*reply.world) : nullptr;
  if (sand == nullptr || entry.journal.is_null()) return;
  try {
    const Journal journal = Journal::decode(entry.journal);
    *sand = (with_ticks ? journal : journal.without_ticks()).replay(*sand);
  } catch (const Error& error) {
    reply.error = error.what();
  }
}

}  // namespace

void Documents::start(const std::function<void(bool reloaded)>& then) {
  storage_.read_places([=, this](const Storage::Reply& reply) {
    const bool reloaded = !reply.own_place.empty();
    const std::string& taken_over = reloaded ? reply.own_place : reply.last_place;
    place_ = Place::parse(taken_over);
    for (std::size_t kind = 0; kind < slots_.size(); ++kind) {
      if (slots_[kind].progress || place_.worlds[kind].version.empty()) continue;
      slots_[kind].document = documents_.at(add(place_.worlds[kind].document));
      slots_[kind].entered.document = last_id_;
    }

    // Only sand has journals.
    const auto recover_place = [&](const std::string& text, const std::string& key) {
      const Place::Entry entry = Place::parse(text).worlds.front();
      const bool is_waiting = text == taken_over && waiting(WorldKind::sand) != nullptr;
      recover(entry, is_waiting ? slots_.front().document : documents_.at(add(entry.document)),
              key);
    };
    for (const auto& [key, text] : reply.records) recover_place(text, key);
    // A tab may be reloaded before it is known to have ended. Any other that is left is still open.
    if (reloaded && std::ranges::count(reply.records, taken_over, &Storage::Record::note) == 0)
      recover_place(taken_over, "");

    started_ = place_changed_ = true;
    library_.refresh([=] { then(reloaded); });
  });
}

void Documents::recover_others() {
  if (!started_) return;
  storage_.read_places([this](const Storage::Reply& reply) {
    for (const auto& [key, text] : reply.records) {
      const Place::Entry entry = Place::parse(text).worlds.front();
      if (entry.has_work() && !recovered_places_.contains(key))
        recover(entry, documents_.at(add(entry.document)), key);
    }
  });
}

/// The place goes only once its work is in a version.
void Documents::recover(const Place::Entry& entry, const std::shared_ptr<Document>& document,
                        const std::string& place_key) {
  const auto forget = [this, place_key] {
    if (!place_key.empty()) storage_.remove_place(place_key);
  };
  if (!entry.has_work()) {
    forget();
    return;
  }
  ++recovering_;
  recovered_places_.insert(place_key);
  storage_.read(entry.version, [=, this](Storage::Reply reply) {
    --recovering_;
    if (reply.missing) forget();
    if (!reply.world) return;
    if (entry.rules != present_rules() && entry.has_ticks()) {
      Storage::Reply as_drawn{.world = reply.world};
      replay_journal(entry, as_drawn, false);
      if (as_drawn.world && as_drawn.error.empty())
        library_.add({document, std::move(*as_drawn.world), {}, [](const std::string&) {}});
    }
    replay_journal(entry, reply);
    library_.add({document, std::move(*reply.world), {}, [=, this](const std::string& key) {
                    Place::Entry& own = place_.worlds.front();
                    if (own.version == entry.version && own.journal == entry.journal)
                      own = {.version = key, .document = *document};
                    place_changed_ = true;
                    forget();
                  }});
  });
}

const Document* Documents::waiting(WorldKind kind) const {
  return !slot(kind).progress && slot(kind).document->id != 0 ? slot(kind).document.get() : nullptr;
}

bool Documents::has_waiting_work(WorldKind kind) const {
  const Place::Entry& entry = place_.worlds[static_cast<std::size_t>(kind)];
  return waiting(kind) != nullptr &&
         (entry.has_work() || !library_.versions_of(slot(kind).document->world).empty());
}

void Documents::restore(WorldKind kind, const Finder& found) {
  const std::shared_ptr<Document> document = slot(kind).document;
  const Place::Entry& entry = place_.worlds[static_cast<std::size_t>(kind)];
  storage_.read(entry.version, [=, this](Storage::Reply reply) {
    replay_journal(entry, reply);
    if (!reply.error.empty() && !reply.missing)
      host_.tell(
          fmt::format("{} could not be brought back whole. {}", document->name, reply.error));
    if (!reply.world || kind_of(*reply.world) != kind) {
      found(std::nullopt);
      return;
    }
    storage_.read(document->start, [=, world = std::move(*reply.world)](Storage::Reply start) {
      if (start.world && kind_of(*start.world) != kind) start.world.reset();
      if (!start.world) document->start.clear();
      found(Found{document->id, world, std::move(start.world)});
    });
  });
}

void Documents::open_version(const Version& version, const Finder& found) {
  storage_.read(version.key, [=, this](Storage::Reply reply) {
    if (!reply.world) {
      host_.tell(reply.missing ? "That world is no longer kept." : reply.error);
      found(std::nullopt);
      return;
    }
    const std::vector<Version> all = library_.versions_of(version.world);
    const DocumentId document = add({.name = all.empty() ? version.name : all.front().name,
                                     .world = version.world,
                                     .newest = version.key,
                                     .start = version.key});
    found(Found{document, std::move(*reply.world)});
  });
}

}  // namespace alluvium::studio
