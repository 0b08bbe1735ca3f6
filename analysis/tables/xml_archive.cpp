#include "analysis/tables/xml_archive.hpp"

#include <expat.h>
#include <fmt/format.h>
#include <zip.h>

#include <array>
#include <exception>

#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

constexpr std::size_t max_xml_depth = 64;
// No cell holds more, and expat keeps a whole tag in memory.
constexpr std::size_t max_xml_token_bytes = std::size_t{1} << 20U;

std::string_view local_name(std::string_view name) { return name.substr(name.rfind(':') + 1); }

// An exception must not pass through expat, which is C, so it is kept until the parser has returned.
struct XmlParse {
  const XmlArchive& archive;
  const XmlHandler& handler;
  XML_Parser parser;
  std::string text;
  std::size_t depth = 0;
  std::size_t bytes_since_element = 0;
  std::exception_ptr error;

  template <class Step>
  static void guarded(void* data, Step step) {
    XmlParse& parse = *static_cast<XmlParse*>(data);
    try {
      if (!parse.error) {
        step(parse);
      }
    } catch (...) {
      parse.error = std::current_exception();
      XML_StopParser(parse.parser, XML_FALSE);
    }
  }

  static void start(void* data, const char* name, const char** attributes) {
    guarded(data, [&](XmlParse& parse) {
      if (++parse.depth > max_xml_depth) {
        parse.archive.fail("its XML is nested too deeply");
      }
      parse.text.clear();
      parse.bytes_since_element = 0;
      parse.handler.on_start({local_name(name), attributes});
    });
  }

  static void end(void* data, const char* name) {
    guarded(data, [&](XmlParse& parse) {
      --parse.depth;
      parse.handler.on_end(local_name(name), parse.text);
      parse.text.clear();
    });
  }

  static void characters(void* data, const char* text, int length) {
    guarded(data, [&](XmlParse& parse) { parse.text.append(text, static_cast<std::size_t>(length)); });
  }

  // Entities could unpack to more than the limit, and no workbook declares any.
  static void doctype(void* data, const char* /*name*/, const char* /*system*/, const char* /*id*/, int /*inline*/) {
    guarded(data, [](XmlParse& parse) { parse.archive.fail("its XML declares a document type"); });
  }
};

}  // namespace

std::string_view XmlElement::operator[](std::string_view attribute) const {
  for (const char** pair = attributes_; *pair != nullptr; pair += 2) {
    if (local_name(*pair) == attribute) {
      return pair[1];
    }
  }
  return {};
}

XmlArchive::XmlArchive(const std::filesystem::path& path) : label_(path.string()) {
  zip* opened = zip_open(path.c_str(), ZIP_RDONLY, nullptr);
  if (opened == nullptr) {
    fail("it is cut short, or is no zip archive");
  }
  archive_.reset(opened, zip_discard);
}

void XmlArchive::parse(const std::string& part, const XmlHandler& handler) {
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen(archive_.get(), part.c_str(), ZIP_FL_NOCASE),
                                                               zip_fclose);
  zip_stat_t stated;
  if (!file || zip_stat(archive_.get(), part.c_str(), ZIP_FL_NOCASE, &stated) != 0) {
    fail("its part " + in_quotes(part) + " is missing or locked");
  }
  const auto refuse_over_limit = [&](std::uint64_t bytes) {
    if (bytes > bytes_left_) {
      throw InputError(fmt::format("{} unpacks to more than the limit of {} bytes; save the sheet as CSV", label_,
                                   with_commas(max_unpacked_bytes)));
    }
  };
  refuse_over_limit(stated.size);

  const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser(XML_ParserCreate(nullptr), XML_ParserFree);
  XmlParse parse{.archive = *this, .handler = handler, .parser = parser.get()};
  XML_SetUserData(parser.get(), &parse);
  XML_SetElementHandler(parser.get(), XmlParse::start, XmlParse::end);
  XML_SetCharacterDataHandler(parser.get(), XmlParse::characters);
  XML_SetStartDoctypeDeclHandler(parser.get(), XmlParse::doctype);
  std::array<char, 65536> chunk{};
  for (zip_int64_t count = 1; count > 0 && !handler.has_enough();) {
    count = zip_fread(file.get(), chunk.data(), chunk.size());
    if (count < 0 || parse.bytes_since_element > max_xml_token_bytes) {
      fail("its part " + in_quotes(part) + " is damaged");
    }
    refuse_over_limit(static_cast<std::uint64_t>(count));  // The stated size may be false.
    bytes_left_ -= static_cast<std::uint64_t>(count);
    parse.bytes_since_element += static_cast<std::size_t>(count);
    if (XML_Parse(parser.get(), chunk.data(), static_cast<int>(count), count == 0 ? 1 : 0) != XML_STATUS_OK) {
      if (parse.error) {
        std::rethrow_exception(parse.error);
      }
      fail("its part " + in_quotes(part) + " is not valid XML");
    }
  }
}

void XmlArchive::fail(std::string_view fault) const {
  throw InputError(fmt::format("{} cannot be read as a workbook: {}; save it again as .xlsx", label_, fault));
}

}  // namespace longrun
