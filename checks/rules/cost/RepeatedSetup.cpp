#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// Compiling a program or creating a context takes far longer than a launch.
class RepeatedSetup final : public Check {
  /// What the previous iteration made in just the same way, and has finished with.
  static const Object *sameBefore(const Object &New, const State &S) {
    for (const Object *Old : New.Predecessors)
      if (!New.Recipe.empty() && Old->Recipe == New.Recipe && S.isRunning(New.Loop) &&
          S.exists(*Old))
        return Old;
    return nullptr;
  }

  // A loop that only builds is there to time the compiler.
  void onBuild(const Call &C, const Object &Program, const State &S,
               Reporter &Report) const override {
    if (const Object *Old = sameBefore(Program, S); Old && Old->HasWorked && S.hasEnded(*Old))
      Report(C.Where, "the same source is built with the same options on every iteration; build it "
                      "once, before the loop")
          .note(Program.Loop, "in this loop");
  }

  void onCreate(const Object &New, const State &S, Reporter &Report) const override {
    const Object *Old = New.Kind == api::ObjectKind::Context ? sameBefore(New, S) : nullptr;
    // If a program is built in it, the build is what costs most, and has the finding.
    if (Old && S.hasEnded(*Old))
      Report(New.MadeAt, "a context for the same devices is created on every iteration; create it "
                         "once, before the loop")
          .note(New.Loop, "in this loop")
          .unless(Old->HasWorked);
  }
};

const Register<RepeatedSetup>
    Entry({"opencl-repeated-setup", Category::Performance,
           "A loop builds the same program, or makes the same context, again"});

} // namespace
} // namespace cllint::rules
