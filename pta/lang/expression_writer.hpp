#pragma once

#include <string>

#include "pta/lang/effects.hpp"
#include "pta/lang/spelling.hpp"

namespace optempo::lang {

/// Writes expressions with symbols only, so that every version of UPPAAL groups them alike.
class ExpressionWriter {
 public:
  struct Style {
    /// Without one, things have the network's own names.
    const Spelling* spelling = nullptr;
    /// Whether a process's variables are written `Process.name`, as in a query.
    bool qualified = false;
    bool drops_prices = false;
  };

  ExpressionWriter(const Network& network, Style style)
      : network_(network), style_(style), effects_(network) {}

  std::string text(const Expr& expr);
  /// In parentheses, if it would not otherwise be one operand of `op`.
  std::string operand_of(Op op, const Expr& expr);
  /// Steps separated by commas. Empty if the update is absent or nothing is left of it.
  std::string update(const Expr& expr);

  EffectAnalysis& effects() { return effects_; }

 private:
  /// Appends the expression, in parentheses if it binds more loosely than `level`.
  void append(const Expr& expr, int level, std::string& out);
  void append_bare(const Expr& expr, std::string& out);
  void append_assignment(const Expr& expr, std::string& out);
  void append_list(const Expr& expr, std::string_view separator, int level, std::string& out);
  void append_name(const Expr& expr, std::string& out) const;

  const Network& network_;
  Style style_;
  EffectAnalysis effects_;
};

/// Also for the lowest 64-bit number, whose digits alone would be too large.
std::string write_number(std::int64_t value);

}  // namespace optempo::lang
