#include "pta/lang/parse_xml.hpp"

#include <fmt/format.h>

#include <cstring>
#include <pugixml.hpp>
#include <sstream>

#include "pta/lang/parse.hpp"
#include "pta/lang/words.hpp"

namespace optempo::lang {
namespace {

/// Entities and line ends stay as they are, so that every text keeps its offset in the file.
constexpr unsigned kVerbatimXml = pugi::parse_cdata | pugi::parse_doctype;

/// The same document in UTF-8, line for line.
std::string xml_in_utf8(const std::string& text) {
  pugi::xml_document document;
  document.load_buffer(text.data(), text.size(),
                       kVerbatimXml | pugi::parse_comments | pugi::parse_declaration |
                           pugi::parse_ws_pcdata | pugi::parse_fragment);
  std::ostringstream out;
  document.save(out, "", pugi::format_raw | pugi::format_no_escapes | pugi::format_no_declaration,
                pugi::encoding_utf8);
  return std::move(out).str();
}

/// UPPAAL 4.0 and older name the DTDs 1.0 and 1.1.
Precedence precedence_of_dtd(const pugi::xml_document& document) {
  for (const pugi::xml_node node : document.children()) {
    if (node.type() != pugi::node_doctype) continue;
    const std::string_view doctype = node.value();
    const auto names = [&](std::string_view part) { return doctype.find(part) != doctype.npos; };
    if (names("flat-1_0") || names("flat-1_1")) return Precedence::kOld;
    if (names("flat-")) return Precedence::kCurrent;
  }
  return Precedence::kUnknown;
}

class XmlReader {
 public:
  XmlReader(Sources& sources, Place file) : sources_(sources), file_(sources.at(file)), at_(file) {}

  Document read(const pugi::xml_document& xml, std::vector<Passage>& formulas) {
    document_.dialect.precedence = precedence_of_dtd(xml);
    const pugi::xml_node root = xml.document_element();
    if (std::string_view(root.name()) != "nta") {
      throw sources_.error(place_of(root), "this is not an UPPAAL model, whose root is <nta>");
    }
    for (const pugi::xml_node child : root.children()) {
      const std::string_view tag = child.name();
      if (tag == "declaration" || tag == "imports") {
        read_section(content(child, "global declarations"));
      } else if (tag == "template") {
        document_.templates.push_back(read_template(child));
      } else if (tag == "instantiation" || tag == "system") {
        Passage passage = content(child, "system declarations");
        passage.wrapped_comments = true;
        read_section(passage);
      } else if (tag == "queries") {
        for (const pugi::xml_node query : child.children("query")) {
          formulas.push_back(content(query.child("formula"), "query"));
        }
      } else if (tag == "lsc") {
        throw unsupported(sources_, place_of(child), "live sequence charts");
      } else {
        throw stray(child);
      }
    }
    return std::move(document_);
  }

 private:
  Place place_of(pugi::xml_node node) const {
    return {at_.source,
            static_cast<std::uint32_t>(std::max<std::ptrdiff_t>(node.offset_debug(), 0))};
  }

  InputError stray(pugi::xml_node node) const {
    if (node.type() != pugi::node_element) return sources_.error(place_of(node), "unexpected text");
    return sources_.error(place_of(node), fmt::format("unexpected element <{}>", node.name()));
  }

  /// Everything between the element's tags, as a source of its own.
  Passage content(pugi::xml_node element, std::string context) {
    Passage passage{sources_.add({file_.file, std::move(context), file_.text}), 0, true};
    for (const pugi::xml_node piece : element.children()) {
      if (piece.type() == pugi::node_element) throw stray(piece);
      const bool cdata = piece.type() == pugi::node_cdata;
      const std::size_t start = place_of(piece).offset;
      if (piece == element.first_child()) {
        passage.begin.offset =
            static_cast<std::uint32_t>(start - (cdata ? strlen("<![CDATA[") : 0));
      }
      passage.end_offset =
          static_cast<std::uint32_t>(start + strlen(piece.value()) + (cdata ? strlen("]]>") : 0));
    }
    return passage;
  }

  void read_section(const Passage& passage) {
    Cursor in(passage, sources_, document_.dialect, document_.nodes);
    parse_top_level(in, document_);
  }

  /// Calls `parse` on the element's text, unless that is blank.
  template <class Parse>
  void read_label(pugi::xml_node element, std::string_view label, Parse parse) {
    if (!element.first_child()) return;
    Cursor in(content(element, fmt::format("template {}, {}", template_, label)), sources_,
              document_.dialect, document_.nodes);
    if (!in.at_end()) parse(in);
    in.expect_end();
  }

  Name name_in(pugi::xml_node parent) const {
    const pugi::xml_node name = parent.child("name");
    return {std::string(trimmed(name.text().get())), place_of(name ? name : parent)};
  }

  Name reference_in(pugi::xml_node parent, const char* tag) const {
    const pugi::xml_node child = parent.child(tag);
    if (!child.attribute("ref")) {
      throw sources_.error(place_of(parent),
                           fmt::format("this {} has no <{} ref=\"...\"/>", parent.name(), tag));
    }
    return {child.attribute("ref").value(), place_of(child)};
  }

  TemplateSyntax read_template(pugi::xml_node element) {
    TemplateSyntax result{.name = name_in(element)};
    template_ = result.name.text;
    if (template_.empty()) throw sources_.error(place_of(element), "this template has no name");
    const Place outer = at_;
    at_ = sources_.add({file_.file, "template " + template_, file_.text});
    for (const pugi::xml_node child : element.children()) {
      const std::string_view tag = child.name();
      if (tag == "parameter") {
        read_label(child, "parameters",
                   [&](Cursor& in) { result.parameters = parse_parameters(in); });
      } else if (tag == "declaration") {
        read_label(child, "declarations", [&](Cursor& in) {
          while (!in.at_end()) parse_declaration(in, result.declarations);
        });
      } else if (tag == "location") {
        result.locations.push_back(read_location(child));
      } else if (tag == "transition") {
        result.edges.push_back(read_transition(child));
      } else if (tag == "branchpoint") {
        throw unsupported(sources_, place_of(child), "branchpoints (probabilities)");
      } else if (tag != "name" && tag != "init") {
        throw stray(child);
      }
    }
    result.initial = reference_in(element, "init");
    at_ = outer;
    return result;
  }

  LocationSyntax read_location(pugi::xml_node element) {
    LocationSyntax location{{element.attribute("id").value(), place_of(element)}, name_in(element)};
    for (const pugi::xml_node child : element.children()) {
      const std::string_view tag = child.name();
      if (tag == "label" && kind_of(child) == "invariant" && !location.invariant) {
        read_label(child, "invariant",
                   [&](Cursor& in) { location.invariant = parse_condition(in); });
      } else if (tag == "label") {
        check_other_label(child);
      } else if (tag == "committed") {
        location.kind = Location::Kind::kCommitted;
      } else if (tag == "urgent") {
        location.kind = std::max(location.kind, Location::Kind::kUrgent);
      } else if (tag != "name") {
        throw stray(child);
      }
    }
    return location;
  }

  EdgeSyntax read_transition(pugi::xml_node element) {
    if (!element.attribute("controllable").as_bool(true)) {
      throw unsupported(sources_, place_of(element), "uncontrollable edges (timed games)");
    }
    EdgeSyntax edge{reference_in(element, "source"), reference_in(element, "target")};
    for (const pugi::xml_node child : element.children()) {
      const std::string_view tag = child.name();
      if (tag == "source" || tag == "target" || tag == "nail") continue;
      if (tag != "label") throw stray(child);
      const std::string_view kind = kind_of(child);
      if (kind == "select" && edge.select.empty()) {
        read_label(child, kind, [&](Cursor& in) { edge.select = parse_select(in); });
      } else if (kind == "guard" && !edge.guard) {
        read_label(child, kind, [&](Cursor& in) { edge.guard = parse_condition(in); });
      } else if (kind == "synchronisation" && !edge.channel) {
        read_label(child, kind, [&](Cursor& in) { parse_sync(in, edge); });
      } else if (kind == "assignment" && !edge.update) {
        read_label(child, kind, [&](Cursor& in) { edge.update = parse_update(in); });
      } else {
        check_other_label(child);
      }
    }
    return edge;
  }

  static std::string_view kind_of(pugi::xml_node label) { return label.attribute("kind").value(); }

  /// Lets only labels pass that cannot affect behaviour.
  void check_other_label(pugi::xml_node label) const {
    const std::string_view kind = kind_of(label);
    if (kind == "comments" || kind.starts_with("testcode") || !label.first_child()) return;
    const Place place = place_of(label);
    if (kind == "probability") throw unsupported(sources_, place, "probabilities");
    if (kind == "exponentialrate") {
      throw unsupported(sources_, place, "exponential rates (probabilities)");
    }
    throw sources_.error(place, fmt::format("unexpected or repeated label of kind '{}'", kind));
  }

  Sources& sources_;
  Source file_;
  /// The source that elements are reported in: the file, or the template being read.
  Place at_;
  std::string template_;
  Document document_;
};

}  // namespace

Document parse_xml(std::string text, const std::string& file, Sources& sources,
                   std::vector<Passage>& formulas) {
  pugi::xml_document xml;
  pugi::xml_parse_result result = xml.load_buffer(text.data(), text.size(), kVerbatimXml);
  if (result.encoding != pugi::encoding_utf8) {
    if (!result) throw InputError(fmt::format("{}: malformed XML: {}", file, result.description()));
    text = xml_in_utf8(text);
    result = xml.load_buffer(text.data(), text.size(), kVerbatimXml, pugi::encoding_utf8);
  }
  const bool closed = text.rfind("</nta") != std::string::npos;
  const Passage whole = add_passage(sources, std::move(text), file);
  if (!result) {
    const auto offset = std::min(static_cast<std::uint32_t>(result.offset), whole.end_offset);
    throw sources.error({whole.begin.source, offset},
                        fmt::format("malformed XML: {}{}", result.description(),
                                    closed ? "" : "; the file seems to be cut off"));
  }
  return XmlReader(sources, whole.begin).read(xml, formulas);
}

}  // namespace optempo::lang
