#include "guides/forget.hpp"

namespace optempo {
namespace {

struct ForgetRule {
  Condition when;
  Code set;
  std::vector<Clock> clocks;
};

class Forgetting : public Rewriter {
 public:
  Forgetting(ForgetRule rule, PricedSteps& steps) : rule_(std::move(rule)), steps_(steps) {}

  void rewrite(Word* state, ZoneList& pieces) override {
    Machine& machine = steps_.machine();
    const auto holds_throughout = [&](const Constraint& constraint) {
      for (std::size_t i = 0; i < pieces.size(); ++i) {
        if (!pieces[i].satisfies(constraint)) return false;
      }
      return true;
    };
    if (pieces.empty() || !machine.holds(rule_.when.test, state) ||
        !machine.all_constraints(rule_.when, state, holds_throughout)) {
      return;
    }
    effects_.clear();
    machine.update(rule_.set, state, effects_);
    steps_.drop(pieces, rule_.clocks);
  }

 private:
  ForgetRule rule_;
  PricedSteps& steps_;
  Effects effects_;
};

}  // namespace

GuideMaker forget_rule(const guide_file::Forget& guide, GuideContext& context) {
  ForgetRule rule{context.conjunction(guide.when), context.assignments(guide.set), {}};
  for (const std::string& name : guide.clocks) {
    rule.clocks.push_back(context.clock(name));
    if (context.compiled().clocks.use(rule.clocks.back()).is_rigid()) {
      context.fail("'" + name + "' is in a price or a difference, where any value matters");
    }
  }
  return [rule](const Workshop& workshop, GuideKit& kit) {
    kit.rewriters.push_back(std::make_unique<Forgetting>(rule, workshop.steps));
  };
}

}  // namespace optempo
