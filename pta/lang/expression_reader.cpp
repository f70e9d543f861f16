#include "pta/lang/parse.hpp"
#include "pta/lang/read.hpp"
#include "pta/lang/translator.hpp"
#include "pta/model/clock_forms.hpp"

namespace optempo {

class ExpressionReader::Implementation {
 public:
  explicit Implementation(Network& network)
      : sources_(network.sources), names_(network), translator_(network, &names_) {}

  lang::Passage add(const std::string& text, const std::string& origin) {
    return lang::add_passage(sources_, text, origin);
  }

  Expr condition(const lang::Passage& passage, Precedence precedence) {
    const lang::NodePtr node = parse(passage, precedence, parse_reachability);
    Expr condition = translator_.numeric(*node, {&names_.globals(), "a condition"});
    if (condition.has_clock()) disjunctive_form(condition, sources_);
    return condition;
  }

  Expr value(const lang::Passage& passage) {
    const lang::NodePtr node = parse(passage, Precedence::kCurrent, lang::parse_expression);
    Expr value = translator_.value(*node, {&names_.globals(), "a value"});
    if (value.type().kind == Type::Kind::kVoid) {
      throw translator_.mismatch(node->place, *number_type(), value.type());
    }
    if (value.type().is_number() && value.has_clock()) linear_form(value, sources_);
    return value;
  }

  Expr update(const lang::Passage& passage) {
    const lang::NodePtr node = parse(passage, Precedence::kCurrent, lang::parse_update);
    return translator_.effect(*node, {.scope = &names_.globals(), .untimed_in = "an update"});
  }

 private:
  static lang::NodePtr parse_reachability(lang::Cursor& in) {
    const bool diamond = in.at("<", 1) && in.at(">", 2);
    const bool box = in.at("[", 1) && in.at("]", 2);
    if (diamond && in.at("E")) {
      in.rewind(in.position() + 3);
    } else if (diamond || box) {
      throw in.error(in.place(),
                     "a goal must be a condition, or a query of the form E<> condition");
    }
    return lang::parse_expression(in);
  }

  lang::NodePtr parse(const lang::Passage& passage, Precedence precedence,
                      lang::NodePtr (*rule)(lang::Cursor&)) {
    nodes_ = {};
    translator_.reset_budget();
    lang::Dialect dialect{precedence};
    lang::Cursor in(passage, sources_, dialect, nodes_);
    lang::NodePtr node = rule(in);
    in.expect_end();
    return node;
  }

  Sources& sources_;
  /// Holds the latest expression only.
  lang::NodeStore nodes_;
  lang::QueryNames names_;
  lang::Translator translator_;
};

ExpressionReader::ExpressionReader(Network& network)
    : implementation_(std::make_unique<Implementation>(network)) {}

ExpressionReader::~ExpressionReader() = default;

Expr ExpressionReader::condition(const std::string& text, const std::string& origin) {
  return implementation_->condition(implementation_->add(text, origin), Precedence::kCurrent);
}

Expr ExpressionReader::value(const std::string& text, const std::string& origin) {
  return implementation_->value(implementation_->add(text, origin));
}

Expr ExpressionReader::update(const std::string& text, const std::string& origin) {
  return implementation_->update(implementation_->add(text, origin));
}

Expr ExpressionReader::goal(const QueryText& query) {
  return implementation_->condition({query.begin, query.end_offset, query.xml_escaped},
                                    query.precedence);
}

}  // namespace optempo
