#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// All that went into a context or a program. Equal inputs give the same thing again.
class Inputs {
public:
  Inputs(std::vector<Value> SoFar, const State &S) : Parts(std::move(SoFar)), S(S) {}

  void add(const Call &C, Role Plays, Value Argument) {
    if (Plays == Role::Number || Plays == Role::Device || Plays == Role::Context ||
        S.constant(Argument))
      add(Argument);
    else if (Plays == Role::DeviceList)
      add(S.entry(Argument, 0, {ir::Type::Handle, api::ObjectKind::Device}));
    else if (Plays == Role::Properties)
      addProperties(Argument);
    else if (Plays == Role::Sources)
      addSources(C);
    else if (Plays == Role::BuildOptions)
      addText(Argument);
    else if (Plays == Role::Binary)
      add(Unknown);
  }

  std::vector<Value> Parts;

private:
  /// A longer list is not read.
  static constexpr int64_t MostEntries = 8;

  void add(Value Part) { Parts.push_back(S.pick(Part)); }

  void addProperties(Value List) {
    for (int64_t I = 0; I < MostEntries && !S.isZero(S.entry(List, I)); I += 2) {
      add(S.entry(List, I));
      add(S.entry(List, I + 1));
    }
  }

  void addSources(const Call &C) {
    const int64_t Count = S.constant(C[Role::Count]).value_or(INT64_MAX);
    add(Count <= MostEntries ? C[Role::Count] : Unknown);
    for (int64_t I = 0; Parts.back() != Unknown && I < Count; ++I) {
      if (const Value Length = S.sourceLength(C, I);
          S.Texts.at(S.sourceString(C, I)).isUnknown() || S.constant(Length))
        add(Length);
      addText(S.sourceString(C, I));
    }
  }

  void addText(Value Pointer) {
    const Text Known = S.Texts.at(Pointer);
    const auto Varies = [](const Piece &Each) {
      return Each.Is == Piece::Hole || llvm::StringRef(Each.Content).contains("#include");
    };
    if (llvm::none_of(Known.Pieces, Varies))
      return add(S.Texts.intern(Known));
    // Memory that is not known is the same until something is written to it.
    add(Known.isUnknown() ? Pointer : Unknown);
    if (const std::optional<Query::Writes> Writes = S.writesTo(S.baseOf(Pointer))) {
      add(S.number(Writes->Own));
      add(S.number(Writes->Foreign));
    }
  }

  const State &S;
};

/// Compiling a program or creating a context takes far longer than a launch.
class RepeatedSetup final : public TrackingCheck {
  /// Of a context or a program whose inputs are all known: their index in `Known`.
  static constexpr Fact MadeFrom{.Name = "made-from", .Widens = Fact::Widen::UnknownAtOnce};

  std::vector<Value> inputsOf(const Object *O, const State &S) const {
    const std::optional<int64_t> Index = O ? S.Facts.number(MadeFrom, O->Id) : std::nullopt;
    return Index ? *Known[*Index] : std::vector<Value>();
  }

  void addInputs(const Call &C, const Object &To, const State &S) {
    Inputs All(inputsOf(&To, S), S);
    for (const auto &[Given, Argument] : llvm::zip_equal(C.Code.Arguments, C.Arguments)) {
      // A context that is made anew each time still counts as the same.
      if (const std::vector<Value> Context =
              inputsOf(Given.Plays == Role::Context ? S.Objects.of(Argument) : nullptr, S);
          !Context.empty())
        llvm::append_range(All.Parts, Context);
      else
        All.add(C, Given.Plays, Argument);
    }
    if (All.Parts.empty() || llvm::is_contained(All.Parts, Unknown))
      return S.Facts.clear(MadeFrom, To.Id);
    const auto [Entry, IsNew] = Indexes.try_emplace(std::move(All.Parts), Known.size());
    if (IsNew)
      Known.push_back(&Entry->first);
    S.Facts.setNumber(MadeFrom, To.Id, Entry->second);
  }

  /// What the previous iteration made in just the same way.
  static const Object *sameBefore(const Object &New, const State &S) {
    const std::optional<int64_t> Mine = S.Facts.number(MadeFrom, New.Id);
    for (const Object *Old : New.Predecessors)
      if (Mine && S.Stack.isRunning(New.Loop) && S.Facts.number(MadeFrom, Old->Id) == Mine &&
          S.References.exists(*Old))
        return Old;
    return nullptr;
  }

  void onCall(const Call &C, const State &S, Reporter &) override {
    if (const Object *Kernel =
            C.Function.Does == api::Action::Launch ? S.Objects.of(C[Role::Kernel]) : nullptr)
      Used.insert(S.baseOf(Kernel->Source));
  }

  void onCreate(const Call &C, const Object &New, const State &S, Reporter &Report) override {
    if (New.Kind == api::ObjectKind::Program && C.has(Role::Sources))
      addInputs(C, New, S);
    if (New.Kind != api::ObjectKind::Context)
      return;
    addInputs(C, New, S);
    // If a program is built in it, the build is what costs most, and has the finding.
    if (const Object *Old = sameBefore(New, S); Old && S.References.hasEnded(*Old))
      Report(New.MadeAt, "a context for the same devices is created on every iteration; create it "
                         "once, before the loop")
          .note(New.Loop, "in this loop")
          .unless([this, Old] { return Used.contains(Old->Id); });
  }

  void onBuild(const Call &C, const Object &Program, const State &S, Reporter &Report) override {
    Used.insert(S.baseOf(Program.Context));
    if (C.Id != Program.MadeBy && S.Facts.number(MadeFrom, Program.Id))
      addInputs(C, Program, S);
    // A loop that only builds is there to time the compiler.
    if (const Object *Old = sameBefore(Program, S);
        Old && Used.contains(Old->Id) && S.References.hasEnded(*Old))
      Report(C.Where, "the same source is built with the same options on every iteration; build it "
                      "once, before the loop")
          .note(Program.Loop, "in this loop");
  }

  std::map<std::vector<Value>, int64_t> Indexes;
  std::vector<const std::vector<Value> *> Known;
  /// The contexts in which a program was built, and the programs of which a kernel was launched.
  llvm::DenseSet<Sym> Used;
};

const Register<RepeatedSetup>
    RepeatedSetupRule({"opencl-repeated-setup", Category::Performance,
                       "A loop builds the same program, or makes the same context, again"});

} // namespace
} // namespace cllint::rules
