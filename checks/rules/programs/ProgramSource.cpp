#include "api/BuildOptions.h"
#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// A program's source has to be there, has to end, and has to compile with its options.
class ProgramSource final : public Check {
  static void checkString(const Call &C, int64_t Index, const State &S, Reporter &Report) {
    const Value Start = S.sourceString(C, Index);
    const Symbol &Storage = S.symbol(S.baseOf(Start));
    const std::optional<std::string> Characters = S.Texts.at(Start).whole();
    // An array of bytes, as `xxd -i` writes one.
    const bool FillsArray = Storage.Is == Symbol::Global && Characters && !Characters->empty() &&
                            S.constant(S.room(Start)) == std::ssize(*Characters);
    if (S.Texts.hasEnded(Start) || S.hasReturned(S.baseOf(Start), C.Where))
      Report(C.Where, "the source is in memory that no longer exists; keep its string or its block "
                      "until this call has returned");
    else if (S.isZero(S.sourceLength(C, Index)) && (FillsArray || S.Texts.lacksTerminator(Start)))
      Report(C.Where, "the source has no length, and nothing has put a zero after it; pass its "
                      "length, or store the zero");
  }

  void onCall(const Call &C, const State &S, Reporter &Report) override {
    if (C.has(Role::Sources) && C.has(Role::Lengths) &&
        S.isListed(C[Role::Count], C[Role::Sources]))
      for (int64_t Index = 0; Index < S.constant(C[Role::Count]); ++Index)
        S.cases([&] { checkString(C, Index, S, Report); });
    if (!C.has(Role::BuildOptions))
      return;
    if (const std::string Wrong = api::findBadOption(S.Programs.options(C)); !Wrong.empty())
      Report(C.Where, "{0}", Wrong).unless(isProbe(C, nullptr, S));
  }

  void onBuild(const Call &C, const Object &Program, const State &S, Reporter &Report) override {
    if (const std::optional<kernels::SourceError> Error = S.Programs.findError(C, Program))
      Report(C.Where, "the program's source does not compile: {0}", Error->Text)
          .note(Error->Where, "the error is here")
          .onEveryPath()
          .unless(isProbe(C, &Program, S));
  }

  /// A test builds what it knows to be wrong, looks at the outcome, and asks for no kernel.
  static std::function<bool()> isProbe(const Call &C, const Object *Program, const State &S) {
    return [&S, Program, Id = C.Id, Throws = !C.Code.HasStatus] {
      const Status &Own = S.Statuses.of(Id);
      return Own.Reactions.has(Status::Retries) ||
             (Program && Program->program().Kernels.empty() && !Program->Escaped &&
              (Throws || !Own.Uses.has(Status::Dropped)));
    };
  }
};

const Register<ProgramSource> ProgramSourceRule(
    {"opencl-program-source", Category::Correctness,
     "A source has no end or no storage, does not compile, or has a bad build option"});

} // namespace
} // namespace cllint::rules
