#include "studio/documents/place.hpp"

#include "core/hash.hpp"

namespace alluvium::studio {
namespace {

constexpr std::array kind_names{"sand", "fluid"};
constexpr auto document_fields =
    std::to_array<std::pair<const char*, std::string Document::*>>({{"name", &Document::name},
                                                                    {"world", &Document::world},
                                                                    {"newest", &Document::newest},
                                                                    {"start", &Document::start},
                                                                    {"path", &Document::path},
                                                                    {"stamp", &Document::stamp}});

}  // namespace

const std::string& present_rules() {
  static const std::string rules =
      ALLUVIUM_VERSION " " + hash_text(sand::Materials::built_in()->hash());
  return rules;
}

Place Place::parse(const std::string& text) {
  try {
    const io::Json all = io::Json::parse(text);
    Place place;
    if (all.at("view").is_object()) place.view = all["view"];
    for (std::size_t kind = 0; kind < kind_names.size(); ++kind) {
      const io::Json& given = all.at(kind_names[kind]);
      Entry& entry = place.worlds[kind];
      entry.version = given.at("version");
      entry.journal = given.at("journal");
      entry.rules = given.value("rules", "");
      entry.document.saved_work = given.at("saved") == true ? 0 : -1;
      for (const auto& [name, field] : document_fields) entry.document.*field = given.at(name);
    }
    return place;
  } catch (const io::Json::exception&) {
    return {};
  }
}

std::string Place::text() const {
  io::Json all{{"view", view}};
  for (std::size_t kind = 0; kind < kind_names.size(); ++kind) {
    const Entry& entry = worlds[kind];
    io::Json& given = all[kind_names[kind]] = {{"version", entry.version},
                                               {"journal", entry.journal},
                                               {"rules", entry.rules},
                                               {"saved", entry.document.saved_work == 0}};
    for (const auto& [name, field] : document_fields) given[name] = entry.document.*field;
  }
  return all.dump(-1, ' ', false, io::Json::error_handler_t::replace);
}

}  // namespace alluvium::studio
