#include "pta/lang/read.hpp"

#include <fmt/format.h>

#include <span>

#include "pta/lang/instantiate.hpp"
#include "pta/lang/parse.hpp"
#include "pta/lang/parse_xml.hpp"
#include "pta/lang/words.hpp"
#include "pta/model/files.hpp"

namespace optempo {
namespace {

bool is_utf16(std::string_view text) {
  return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
}

bool is_xml(std::string_view text) {
  // In UTF-16 a byte-order mark and a zero byte may come first.
  constexpr std::string_view kSkipped{" \t\r\n\xFF\xFE\0", 7};
  const std::size_t first = text.find_first_not_of(kSkipped);
  return first != std::string_view::npos && text[first] == '<';
}

lang::Passage add_plain_text(Sources& sources, std::string text, const std::string& file) {
  if (is_utf16(text)) {
    throw InputError(fmt::format("{}: the file is in UTF-16; save it as UTF-8", file));
  }
  return lang::add_passage(sources, std::move(text), file);
}

/// The query that a run of tokens forms. Comments and line breaks in it become single blanks.
QueryText query_of(std::span<const lang::Token> run, const lang::Tokens& tokens,
                   const lang::Passage& passage, Precedence precedence) {
  QueryText query{.begin = {passage.begin.source, run.front().offset},
                  .end_offset = tokens.end_of(run.back()),
                  .xml_escaped = passage.xml_escaped,
                  .precedence = precedence};
  if (passage.xml_escaped) {
    // A cut inside a CDATA section would lose its markers.
    query.begin = passage.begin;
    query.end_offset = passage.end_offset;
  }
  const char* last_end = run.front().text.data();
  for (const lang::Token& token : run) {
    if (token.text.data() != last_end) query.text += ' ';
    query.text += token.text;
    last_end = token.text.data() + token.text.size();
  }
  return query;
}

}  // namespace

Model read_model(const std::filesystem::path& path) {
  return parse_model(read_file(path), path.string());
}

Model parse_model(std::string text, const std::string& file) {
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  if (lang::trimmed(text).empty()) throw InputError(fmt::format("{}: the file is empty", file));
  Sources sources;
  lang::Document document;
  std::vector<lang::Passage> formulas;
  if (is_xml(text)) {
    document = lang::parse_xml(std::move(text), file, sources, formulas);
  } else {
    document.dialect.precedence = lang::precedence_in_header(text);
    lang::Cursor in(add_plain_text(sources, std::move(text), file), sources, document.dialect,
                    document.nodes);
    lang::parse_top_level(in, document);
  }
  Place end{.source = 1};
  end.offset = static_cast<std::uint32_t>(sources.at(end).text->find_last_not_of(" \t\r\n") + 1);

  Model model{.network = lang::instantiate(document, sources, end),
              .warnings = std::move(document.dialect.warnings)};
  for (const lang::Passage& formula : formulas) {
    const lang::Tokens tokens(formula, sources);
    const auto run = std::span(tokens.all()).first(tokens.all().size() - 1);
    if (run.empty()) continue;
    model.queries.push_back(query_of(run, tokens, formula, document.dialect.precedence));
  }
  return model;
}

std::vector<QueryText> read_queries(const std::filesystem::path& path, Network& network) {
  std::string text = read_file(path);
  const Precedence precedence = lang::precedence_in_header(text);
  const lang::Passage passage = add_plain_text(network.sources, std::move(text), path.string());
  const lang::Tokens tokens(passage, network.sources);
  const std::span all(tokens.all());
  std::vector<QueryText> queries;
  for (std::size_t first = 0, next = 1; next < all.size(); ++next) {
    if (!all[next].starts_line) continue;
    queries.push_back(query_of(all.subspan(first, next - first), tokens, passage, precedence));
    first = next;
  }
  return queries;
}

Expr first_goal(const std::vector<QueryText>& queries, Network& network) {
  for (const QueryText& query : queries) {
    std::string head = query.text.substr(0, 5);
    std::erase(head, ' ');
    if (head.starts_with("E<>")) return ExpressionReader(network).goal(query);
  }
  return {};
}

}  // namespace optempo
