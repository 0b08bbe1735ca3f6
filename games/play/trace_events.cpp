// The events of a game that has none of its own, which are its scenes and their words.

#include <algorithm>

#include "analysis/tables/json_writer.hpp"
#include "games/play/narration.hpp"

namespace longrun {
namespace {

void write_scene(const Step& step, JsonWriter& json) {
  const auto write_names = [&](const std::vector<Face>& faces) {
    json.value(json.list(faces, [&](const Face& face) { json.value(face.name); }));
  };
  const auto write_hand = [&](const RoundTrace::Hand& hand) {
    json.value(json.object([&] {
      json.field("label", hand.label).field("cards", [&] { write_names(hand.cards); }).field("value", hand.value);
    }));
  };
  json.field("title", step.title).field_if(!step.chance.empty(), "chance", step.chance);
  json.field_if(!step.faces.empty(), "faces", json.list(step.faces, write_names));
  json.field_if(!step.hands.empty(), "hands", json.list(step.hands, write_hand));
  json.field_if(step.point > 0, "point", step.point);
}

}  // namespace

std::string custom_event_words(const std::string& name, const std::string& json) {
  return json == "null" ? "Event " + name : "Event " + name + ": " + json;
}

std::string events_json(const RoundTrace& trace) {
  if (!trace.events_json.empty()) {
    return trace.events_json;
  }
  std::string text;
  JsonWriter json(text);
  std::size_t index = 0;
  const auto write = [&](std::string_view type, const auto& write_fields) {
    json.value(json.object([&] {
      json.field("index", index++).field("type", type);
      write_fields();
    }));
  };
  json.value(json.list(trace.steps, [&](const Step& step) {
    write("scene", [&] { write_scene(step, json); });
    for (std::size_t line = 0; line < step.events.size(); ++line) {
      const auto custom = std::ranges::find(step.custom_events, line, &RoundTrace::CustomEvent::line);
      if (custom != step.custom_events.end()) {
        write("custom", [&] { json.field("name", custom->name).field("data", RawJson{custom->json}); });
      } else if (std::ranges::count(step.other_bet_events, step.events[line]) == 0) {
        write("message", [&] { json.field("text", step.events[line]); });
      }
    }
    if (&step == &trace.steps.back() && !trace.waiting) {
      write("round_end", [&] { json.field("amount", to_double(trace.pay * trace.stake)).field("text", trace.result); });
    }
  }));
  return text;
}

double Narrator::write_events(Draws& draws, std::string& json) const {
  const RoundTrace trace = tell(draws);
  json += events_json(trace);
  return to_double(trace.pay);
}

}  // namespace longrun
