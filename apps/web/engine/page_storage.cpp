#include "engine/page_storage.hpp"

#include "io/saves/save_file.hpp"

namespace alluvium::web {

void PageStorage::call(Json want, Done done) {
  want["call"] = ++last_call_;
  waiting_[last_call_] = std::move(done);
  outbox_.add(std::move(want));
}

void PageStorage::write(const Record& record, const std::optional<io::Scene>& world, Done done) {
  call({{"want", "write"},
        {"key", record.key},
        {"note", record.note},
        {"world", world ? outbox_.hold(*world) : 0}},
       std::move(done));
}

void PageStorage::hear(const Json& answer, std::string_view payload) {
  const Done done = std::move(waiting_.at(answer.at("call")));
  waiting_.erase(answer.at("call"));
  Reply reply{.error = answer.value("error", ""),
              .missing = answer.value("missing", false),
              .own_place = answer.value("ownPlace", ""),
              .last_place = answer.value("lastPlace", "")};
  for (const Json& record : answer.value("records", Json::array()))
    reply.records.push_back({record.at(0), record.at(1)});
  try {
    if (answer.contains("version"))
      reply.world = io::read_payload(payload, "the kept world", answer.at("version"));
  } catch (const std::exception& error) {
    reply.error = error.what();
  }
  done(std::move(reply));
}

}  // namespace alluvium::web
