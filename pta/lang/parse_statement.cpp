#include "pta/lang/parse.hpp"

namespace optempo::lang {
namespace {

NodePtr parse_statement(Cursor& in);

NodePtr parse_parenthesised(Cursor& in) {
  in.expect("(");
  NodePtr condition = parse_update(in);
  in.expect(")");
  return condition;
}

/// One of the three optional parts in the head of a `for`.
NodePtr parse_clause(Cursor& in, std::string_view closer) {
  NodePtr clause = in.at(closer) ? nullptr : parse_update(in);
  in.expect(closer);
  return clause;
}

NodePtr parse_for(Cursor& in, Place place) {
  in.expect("(");
  if (in.at(":", 1)) {
    Name name = in.name("a name");
    in.take();
    const NodePtr type = parse_type(in);
    in.expect(")");
    return in.make({Node::Kind::kForEach, place, {type, parse_statement(in)}, name.text});
  }
  Nodes block;
  NodePtr start = nullptr;
  if (at_declaration(in)) {
    parse_declaration(in, block);
  } else {
    start = parse_clause(in, ";");
  }
  NodePtr loop =
      in.make({Node::Kind::kFor,
               place,
               {start, parse_clause(in, ";"), parse_clause(in, ")"), parse_statement(in)}});
  if (block.empty()) return loop;
  block.push_back(loop);
  return in.make({Node::Kind::kBlock, place, std::move(block)});
}

NodePtr parse_statement(Cursor& in) {
  const Cursor::Nested nested(in);
  const Place place = in.place();
  if (in.at("{")) return parse_block(in);
  if (in.accept(";")) return in.make({Node::Kind::kBlock, place});
  if (in.accept("for")) return parse_for(in, place);
  if (in.accept("return")) return in.make({Node::Kind::kReturn, place, {parse_clause(in, ";")}});
  if (in.accept("if")) {
    Nodes parts{parse_parenthesised(in), parse_statement(in)};
    parts.push_back(in.accept("else") ? parse_statement(in) : nullptr);
    return in.make({Node::Kind::kIf, place, std::move(parts)});
  }
  if (in.accept("while")) {
    return in.make({Node::Kind::kFor,
                    place,
                    {nullptr, parse_parenthesised(in), nullptr, parse_statement(in)}});
  }
  if (in.accept("do")) {
    const NodePtr body = parse_statement(in);
    in.expect("while");
    const NodePtr condition = parse_parenthesised(in);
    in.expect(";");
    return in.make({Node::Kind::kDoWhile, place, {body, condition}});
  }
  if ((in.at("break") || in.at("continue")) && in.at(";", 1)) {
    const Node::Kind kind = in.take().text == "break" ? Node::Kind::kBreak : Node::Kind::kContinue;
    in.take();
    return in.make({kind, place});
  }
  if (in.at("switch") && in.at("(", 1)) throw in.unsupported("switch statements");
  NodePtr expression = parse_update(in);
  in.expect(";");
  return expression;
}

}  // namespace

NodePtr parse_block(Cursor& in) {
  const Cursor::Nested nested(in);
  const Place place = in.place();
  in.expect("{");
  Nodes items;
  while (!in.accept("}")) {
    if (in.at_end()) throw in.expected("'}'");
    if (at_declaration(in)) {
      parse_declaration(in, items);
    } else {
      items.push_back(parse_statement(in));
    }
  }
  return in.make({Node::Kind::kBlock, place, std::move(items)});
}

}  // namespace optempo::lang
