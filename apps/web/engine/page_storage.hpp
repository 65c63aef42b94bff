#pragma once

#include "engine/outbox.hpp"
#include "studio/documents/storage.hpp"

namespace alluvium::web {

/// Passes each call on to apps/web/src/worker/storage.ts.
class PageStorage final : public studio::Storage {
 public:
  explicit PageStorage(Outbox& outbox) : outbox_(outbox) {}

  /// For a read, the payload is that of the save.
  void hear(const Json& answer, std::string_view payload);

  void list(Done done) override { call({{"want", "list"}}, std::move(done)); }
  void read(const std::string& key, Done done) override {
    call({{"want", "read"}, {"key", key}}, std::move(done));
  }
  void write(const Record& record, const std::optional<io::Scene>& world, Done done) override;
  void remove(const std::string& key, Done done) override {
    call({{"want", "remove"}, {"key", key}}, std::move(done));
  }
  void read_places(Done done) override { call({{"want", "readPlaces"}}, std::move(done)); }
  void write_place(const std::string& text, Done done) override {
    call({{"want", "writePlace"}, {"text", text}}, std::move(done));
  }
  void remove_place(const std::string& key) override {
    call({{"want", "removePlace"}, {"key", key}}, [](const Reply&) {});
  }

 private:
  void call(Json want, Done done);

  Outbox& outbox_;
  std::map<int, Done> waiting_;
  int last_call_ = 0;
};

}  // namespace alluvium::web
