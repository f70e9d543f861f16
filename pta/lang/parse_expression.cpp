#include <array>
#include <charconv>
#include <optional>

#include "pta/lang/parse.hpp"
#include "pta/lang/words.hpp"

namespace optempo::lang {
namespace {

/// From the loosest to the tightest. The three for words exist under the old precedence only.
enum Binding : std::uint8_t {
  kLoosest,
  kWordOr,
  kWordAnd,
  kWordNot,
  kAssignment,
  kChoice,
  kLogicalOr,
  kLogicalAnd,
  kBitwiseOr,
  kBitwiseXor,
  kBitwiseAnd,
  kEquality,
  kOrder,
  kExtreme,
  kShift,
  kSum,
  kProduct,
  kExponent,
  kPrefix,
};

struct Infix {
  std::string_view text;
  Binding binding;
  Op op;
};

constexpr auto kInfixes = std::to_array<Infix>({
    {"=", kAssignment, Op::kAssign},
    {"==", kEquality, Op::kEqual},
    {"&&", kLogicalAnd, Op::kAnd},
    {"||", kLogicalOr, Op::kOr},
    {"<", kOrder, Op::kLess},
    {"<=", kOrder, Op::kLessEqual},
    {">", kOrder, Op::kGreater},
    {">=", kOrder, Op::kGreaterEqual},
    {"+", kSum, Op::kAdd},
    {"-", kSum, Op::kSubtract},
    {"*", kProduct, Op::kMultiply},
    {"/", kProduct, Op::kDivide},
    {"%", kProduct, Op::kModulo},
    {"**", kExponent, Op::kPower},
    {"!=", kEquality, Op::kNotEqual},
    {"?", kChoice, Op::kConditional},
    {"and", kLogicalAnd, Op::kAnd},
    {"or", kLogicalOr, Op::kOr},
    {"imply", kLogicalOr, Op::kOr},
    {"xor", kLogicalOr, Op::kNotEqual},
    {"|", kBitwiseOr, Op::kBitOr},
    {"^", kBitwiseXor, Op::kBitXor},
    {"&", kBitwiseAnd, Op::kBitAnd},
    {"<?", kExtreme, Op::kMin},
    {">?", kExtreme, Op::kMax},
    {"<<", kShift, Op::kShiftLeft},
    {">>", kShift, Op::kShiftRight},
    {"=<", kOrder, Op::kLessEqual},
    {"=>", kOrder, Op::kGreaterEqual},
    {":=", kAssignment, Op::kAssign},
    {"+=", kAssignment, Op::kAdd},
    {"-=", kAssignment, Op::kSubtract},
    {"*=", kAssignment, Op::kMultiply},
    {"/=", kAssignment, Op::kDivide},
    {"%=", kAssignment, Op::kModulo},
    {"&=", kAssignment, Op::kBitAnd},
    {"|=", kAssignment, Op::kBitOr},
    {"^=", kAssignment, Op::kBitXor},
    {"<<=", kAssignment, Op::kShiftLeft},
    {">>=", kAssignment, Op::kShiftRight},
});

/// Joins operands with `&&` or `||`. Nested ones of the same kind are merged, so that two
/// groupings that mean the same give the same tree.
NodePtr join_operands(const Cursor& in, Op op, Place place, const Nodes& operands) {
  Nodes parts;
  for (NodePtr operand : operands) {
    if (operand->kind == Node::Kind::kConnective && operand->op == op) {
      parts.insert(parts.end(), operand->parts.begin(), operand->parts.end());
    } else {
      parts.push_back(operand);
    }
  }
  return in.make({Node::Kind::kConnective, place, std::move(parts), {}, op});
}

/// Precedence climbing, under one of the two rules for words.
class ExpressionParser {
 public:
  ExpressionParser(Cursor& in, Precedence precedence)
      : in_(in), old_(precedence == Precedence::kOld) {}

  /// The first of the words whose precedence changed, if any was read.
  std::optional<Place> first_word() const { return first_word_; }

  NodePtr expression(int loosest = kLoosest) {
    const Cursor::Nested nested(in_);
    NodePtr left = prefixed();
    for (auto infix = next_infix(); infix && infix->binding >= loosest; infix = next_infix()) {
      left = continuation(left, *infix);
    }
    return left;
  }

  NodePtr postfixed() {
    NodePtr node = primary();
    while (in_.peek().kind == Token::Kind::kSymbol) {
      const Place place = node->place;
      if (in_.accept("[")) {
        node = in_.make({Node::Kind::kIndex, place, {node, expression()}});
        in_.expect("]");
      } else if (in_.accept(".")) {
        Name member = in_.word("a name");
        node = in_.make({Node::Kind::kMember, member.place, {node}, std::move(member.text)});
      } else if (in_.accept("(")) {
        node = call(node);
      } else if (in_.at("++") || in_.at("--")) {
        note_price(*node);
        const int step = in_.take().text == "++" ? 1 : -1;
        node = in_.make({Node::Kind::kPostIncrement, place, {node}, {}, Op::kAdd, step});
      } else if (in_.accept("'")) {
        note_price(*node);
        node = in_.make({Node::Kind::kRate, place, {node}});
      } else {
        break;
      }
    }
    return node;
  }

 private:
  std::optional<Infix> next_infix() {
    const Token& token = in_.peek();
    if (token.text.empty() || token.text == "," || token.text == ";" || token.text == ")")
      return {};
    for (Infix infix : kInfixes) {
      if (infix.text[0] != token.text[0] || infix.text != token.text) continue;
      if (token.kind == Token::Kind::kWord && infix.text != "xor") {
        if (!first_word_) first_word_ = in_.place();
        if (old_) infix.binding = infix.op == Op::kAnd ? kWordAnd : kWordOr;
      }
      return infix;
    }
    return {};
  }

  NodePtr continuation(NodePtr left, const Infix& infix) {
    const Place place = in_.place();
    in_.take();
    if (infix.binding == kAssignment) {
      if (infix.op == Op::kAdd) note_price(*left);
      const Place start = left->place;
      return in_.make({Node::Kind::kAssign, start, {left, expression(kAssignment)}, {}, infix.op});
    }
    if (infix.binding == kChoice) {
      NodePtr then = expression();
      in_.expect(":");
      return in_.make({Node::Kind::kConditional, place, {left, then, expression(kChoice)}});
    }
    if (infix.op == Op::kAnd || infix.op == Op::kOr) return chain(left, infix, place);
    NodePtr right = expression(infix.binding + 1);
    if (infix.text == "xor") {
      left = negation(left);
      right = negation(right);
    }
    return in_.make({Node::Kind::kBinary, place, {left, right}, {}, infix.op});
  }

  /// Reads a whole run of `&&`, or of `||`, at once, so that a long one takes linear time.
  NodePtr chain(NodePtr left, const Infix& infix, Place place) {
    Nodes operands{infix.text == "imply" ? negation(left) : left, expression(infix.binding + 1)};
    for (auto next = next_infix();
         next && next->binding == infix.binding && next->op == infix.op && next->text != "imply";
         next = next_infix()) {
      in_.take();
      operands.push_back(expression(infix.binding + 1));
    }
    return join_operands(in_, infix.op, place, operands);
  }

  NodePtr negation(NodePtr operand) const {
    return in_.make({Node::Kind::kUnary, operand->place, {operand}, {}, Op::kNot});
  }

  NodePtr prefixed() {
    const Place place = in_.place();
    if (in_.accept("+")) return expression(kPrefix);
    if (in_.at("-") || in_.at("!")) {
      const Op op = in_.take().text == "-" ? Op::kNegate : Op::kNot;
      return in_.make({Node::Kind::kUnary, place, {expression(kPrefix)}, {}, op});
    }
    if (in_.accept("not")) {
      if (!first_word_) first_word_ = place;
      const Binding reach = old_ ? kWordNot : kPrefix;
      return in_.make({Node::Kind::kUnary, place, {expression(reach)}, {}, Op::kNot});
    }
    if (in_.at("++") || in_.at("--")) {
      const Op op = in_.take().text == "++" ? Op::kAdd : Op::kSubtract;
      const NodePtr target = expression(kPrefix);
      note_price(*target);
      const NodePtr one = in_.make({.kind = Node::Kind::kNumber, .place = place, .value = 1});
      return in_.make({Node::Kind::kAssign, place, {target, one}, {}, op});
    }
    const bool binds = in_.at("(", 1) && in_.at(":", 3);
    if (in_.at("forall") || in_.at("exists") || (binds && in_.at("sum"))) return quantifier();
    return postfixed();
  }

  NodePtr quantifier() {
    const Place place = in_.place();
    const std::string_view word = in_.take().text;
    in_.expect("(");
    Name variable = in_.name("a name");
    in_.expect(":");
    NodePtr type = parse_type(in_);
    in_.expect(")");
    const Op op = word == "sum" ? Op::kAdd : (word == "forall" ? Op::kAnd : Op::kOr);
    return in_.make(
        {Node::Kind::kQuantifier, place, {type, expression()}, std::move(variable.text), op});
  }

  NodePtr primary() {
    const Place place = in_.place();
    const Token& token = in_.peek();
    if (token.kind == Token::Kind::kInteger) return integer();
    if (token.kind == Token::Kind::kDecimal) throw in_.unsupported("doubles");
    if (token.kind == Token::Kind::kString) throw in_.unsupported("strings");
    if (in_.at("spawn") && in_.at_word(1) && in_.at("(", 2)) {
      throw in_.unsupported("dynamic templates");
    }
    if (in_.at("true") || in_.at("false")) {
      const int value = in_.take().text == "true" ? 1 : 0;
      return in_.make({.kind = Node::Kind::kTruth, .place = place, .value = value});
    }
    if (in_.accept("(")) {
      Nodes steps{expression()};
      while (in_.accept(",")) steps.push_back(expression());
      in_.expect(")");
      return steps.size() == 1 ? steps[0] : in_.make({Node::Kind::kSequence, place, steps});
    }
    return in_.make({Node::Kind::kName, place, {}, in_.name("an expression").text});
  }

  NodePtr integer() {
    const Place place = in_.place();
    const std::string_view digits = in_.take().text;
    std::int64_t value = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), value).ec != std::errc{}) {
      throw in_.error(place, "this number does not fit in 64 bits");
    }
    return in_.make({.kind = Node::Kind::kNumber, .place = place, .value = value});
  }

  NodePtr call(NodePtr callee) {
    Nodes parts{callee};
    if (!in_.at(")")) {
      do {
        parts.push_back(expression());
      } while (in_.accept(","));
    }
    in_.expect(")");
    return in_.make({Node::Kind::kCall, callee->place, std::move(parts)});
  }

  void note_price(const Node& target) {
    if (target.kind == Node::Kind::kName && target.name == "cost") {
      in_.dialect().mentions_prices = true;
    }
  }

  Cursor& in_;
  bool old_;
  std::optional<Place> first_word_;
};

Nodes parse_comma_list(Cursor& in) {
  Nodes items{parse_expression(in)};
  while (in.accept(",")) items.push_back(parse_expression(in));
  return items;
}

}  // namespace

NodePtr parse_expression(Cursor& in) {
  const std::size_t start = in.position();
  ExpressionParser parser(in, Precedence::kCurrent);
  NodePtr current = parser.expression();
  const Precedence declared = in.dialect().precedence;
  if (!parser.first_word() || declared == Precedence::kCurrent) return current;

  in.rewind(start);
  NodePtr old = ExpressionParser(in, Precedence::kOld).expression();
  if (same_tree(*old, *current)) return current;
  if (declared == Precedence::kUnknown) {
    throw in.error(*parser.first_word(),
                   "versions of UPPAAL group this differently, because 'not', 'and', 'or' and "
                   "'imply' once bound more loosely than all symbols; add parentheses");
  }
  in.warn(*parser.first_word(),
          "this file is from UPPAAL 4.0 or older, so 'not', 'and', 'or' and 'imply' bind more "
          "loosely here than all symbols");
  return old;
}

NodePtr parse_bound(Cursor& in) { return ExpressionParser(in, Precedence::kCurrent).expression(); }

NodePtr parse_update(Cursor& in) {
  const Place place = in.place();
  Nodes steps = parse_comma_list(in);
  return steps.size() == 1 ? steps[0] : in.make({Node::Kind::kSequence, place, std::move(steps)});
}

NodePtr parse_condition(Cursor& in) {
  const Place place = in.place();
  const Nodes terms = parse_comma_list(in);
  return terms.size() == 1 ? terms[0] : join_operands(in, Op::kAnd, place, terms);
}

void parse_sync(Cursor& in, EdgeSyntax& edge) {
  edge.channel = ExpressionParser(in, Precedence::kCurrent).postfixed();
  if (!in.at("!") && !in.at("?")) throw in.expected("'!' or '?'");
  edge.sync = in.take().text == "!" ? Edge::Sync::kSend : Edge::Sync::kReceive;
}

}  // namespace optempo::lang
