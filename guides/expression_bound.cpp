#include "guides/expression_bound.hpp"

namespace optempo {
namespace {

struct BoundTerm {
  Code when;
  AffineCode value;
};

class TermSumBound : public CostBound {
 public:
  TermSumBound(std::vector<BoundTerm> terms, PricedSteps& steps)
      : parts_(std::move(terms)), steps_(steps) {}

  // Any choice of terms gives an affine bound. This one takes those that are positive where the
  // clocks are least, which is where the zone is usually cheapest.
  Estimate estimate(const Candidate& state) override {
    Cost constant;
    Cost clock_free;
    terms_.clear();
    for (const BoundTerm& part : parts_) {
      if (!steps_.machine().holds(part.when, state.words)) continue;
      rates_.clear();
      const Cost own = steps_.machine().evaluate(part.value, state.words, rates_);
      const std::size_t first = terms_.size();
      const bool is_known = add_terms(rates_, 1, state.zone, terms_);
      Cost at_corner = own;
      for (const Term& term : std::span(terms_).subspan(first)) {
        at_corner += term.rate * state.zone.least(term.slot);
      }
      if (!is_known || at_corner <= Cost{}) {
        terms_.resize(first);
      } else {
        (terms_.size() == first ? clock_free : constant) += own;
      }
    }
    Cost floor = state.paid;
    if (const auto least =
            terms_.empty() ? std::nullopt : steps_.infimum().of_cost_plus(state.zone, terms_)) {
      floor = std::max(floor, *least + constant);
    }
    return {floor + clock_free};
  }

 private:
  std::vector<BoundTerm> parts_;
  PricedSteps& steps_;
  std::vector<ClockRate> rates_;
  std::vector<Term> terms_;
};

}  // namespace

bool add_terms(std::span<const ClockRate> rates, std::int64_t scale, ZoneView zone,
               std::vector<Term>& terms) {
  for (const ClockRate& rate : rates) {
    const Slot slot = zone.find(rate.clock);
    const Cost scaled = rate.rate * scale;
    if (slot != kAbsent) {
      terms.push_back({slot, scaled});
    } else if (scaled < Cost{}) {
      return false;
    }
  }
  return true;
}

GuideMaker expression_bound(const guide_file::ExpressionBound& guide, GuideContext& context) {
  std::vector<BoundTerm> terms;
  for (const guide_file::ExpressionBound::Term& term : guide.terms) {
    terms.push_back({context.discrete(term.when), context.affine(term.value)});
  }
  return [terms](const Workshop& workshop, GuideKit& kit) {
    kit.bounds.push_back(std::make_unique<TermSumBound>(terms, workshop.steps));
  };
}

}  // namespace optempo
