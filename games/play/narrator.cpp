#include "games/play/narrator.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

// "[ APPLE | COIN | APPLE ]" for each row, with the columns lined up.
std::vector<std::string> face_rows(const Scene& scene) {
  std::vector<std::string> rows(scene.faces.size(), "[");
  for (std::size_t column = 0; !rows.empty() && column < scene.faces.front().size(); ++column) {
    std::size_t width = 0;
    for (const std::vector<Face>& faces : scene.faces) {
      width = std::max(width, printable(faces[column].name).size());
    }
    for (std::size_t row = 0; row < rows.size(); ++row) {
      rows[row] += fmt::format(" {:<{}} {}", printable(scene.faces[row][column].name), width,
                               column + 1 == scene.faces[row].size() ? ']' : '|');
    }
  }
  return rows;
}

Table& table_for(Report& report, const std::string& key, const std::vector<Column>& columns) {
  const auto found = std::ranges::find(report.tables, key, &Table::key);
  return found != report.tables.end() ? *found : report.tables.emplace_back(Table{.key = key, .columns = columns});
}

}  // namespace

std::vector<std::uint32_t> Narrator::find_stops(const std::vector<std::string>& /*words*/) const {
  throw InputError("this game has no reels to stop");
}

Story Narrator::tell_from(const std::vector<std::uint32_t>& /*stops*/, Draws& /*draws*/) const {
  throw InputError("this game has no reels to stop");
}

Scene Narrator::table_scene(const std::vector<int>& numbers) const {
  Scene scene;
  std::vector<Face>& row = scene.faces.emplace_back();
  for (const int number : numbers) {
    row.push_back({.name = std::to_string(number)});
  }
  return scene;
}

std::string scene_text(const Scene& scene) {
  std::string text;
  for (const std::string& row : face_rows(scene)) {
    text += "  " + row + '\n';
  }
  for (const std::string& event : scene.events) {
    text += "  " + printable(event) + '\n';
  }
  return text;
}

std::string story_text(const Story& story) {
  std::string text;
  for (const Scene& scene : story.scenes) {
    text += printable(scene.title) + (scene.chance.empty() ? "" : ", " + scene.chance) + '\n';
    text += scene_text(scene);
  }
  return text + printable(story.result) + '\n';
}

void add_story(Report& report, std::uint64_t round, const Story& story) {
  const auto round_cell = static_cast<std::int64_t>(round);
  table_for(report, "rounds", {{"round"}, {"pay"}, {"hit"}, {"result"}})
      .rows.push_back({round_cell, to_double(story.pay), story.hit, story.result});
  std::int64_t number = 0;
  for (const Scene& scene : story.scenes) {
    table_for(report, "scenes", {{"round"}, {"scene"}, {"title"}, {"chance"}, {"faces"}})
        .rows.push_back({round_cell, ++number, scene.title, scene.chance.empty() ? Cell() : Cell(scene.chance),
                         fmt::format("{}", fmt::join(face_rows(scene), " "))});
    for (const std::string& event : scene.events) {
      table_for(report, "events", {{"round"}, {"scene"}, {"text"}}).rows.push_back({round_cell, number, event});
    }
  }
}

}  // namespace longrun
