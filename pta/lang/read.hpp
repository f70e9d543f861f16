#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "pta/lang/precedence.hpp"
#include "pta/model/network.hpp"

// Everything here throws InputError for bad or unsupported input.
namespace optempo {

/// A query as written, not yet parsed. Empty ones are left out.
struct QueryText {
  std::string text;
  /// Its bytes in `Network::sources`.
  Place begin;
  std::uint32_t end_offset = 0;
  bool xml_escaped = false;
  Precedence precedence = Precedence::kCurrent;
};

struct Model {
  Network network;
  /// Those stored in an XML model.
  std::vector<QueryText> queries;
  /// Where the reader had to choose a reading. Each is complete and ready to print.
  std::vector<std::string> warnings;
};

/// Reads `.xml`, `.xta` or `.ta`.
Model read_model(const std::filesystem::path& path);
/// The same for a text in memory. `file` is for messages; XML is known by its first character.
Model parse_model(std::string text, const std::string& file);

/// Reads a `.q` file.
std::vector<QueryText> read_queries(const std::filesystem::path& path, Network& network);

/// The condition of the first `E<>` query, or an absent expression if there is none.
Expr first_goal(const std::vector<QueryText>& queries, Network& network);

/// Reads expressions as queries write them (`Train(0).x`), over any network, read or built.
/// Making one indexes the network's names once, so that each expression is cheap.
class ExpressionReader {
 public:
  explicit ExpressionReader(Network& network);
  ExpressionReader(const ExpressionReader&) = delete;
  ExpressionReader& operator=(const ExpressionReader&) = delete;
  ~ExpressionReader();

  /// `origin` names the text in messages: "--goal", "plant.guides.json, guide 3".
  /// A condition without side effects, with any mix of clock constraints. `E<>` may precede it.
  Expr condition(const std::string& text, const std::string& origin);
  /// A number without side effects, linear in the clocks; or a clock, variable, array or channel.
  Expr value(const std::string& text, const std::string& origin);
  /// Assignments separated by commas.
  Expr update(const std::string& text, const std::string& origin);
  /// The condition of a stored query, which must have the form `E<> condition`.
  Expr goal(const QueryText& query);

 private:
  class Implementation;
  std::unique_ptr<Implementation> implementation_;
};

}  // namespace optempo
