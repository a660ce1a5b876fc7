#include "rules/Rule.h"

#include "api/Queries.h"

namespace cllint::rules {
namespace {

/// The size has to be at least the result's and at most the destination's, and the types agree.
class InfoQuery final : public Check {
  static void checkType(const Call &C, const api::Query &Asked, const ir::Argument &Target,
                        const std::string &Name, const State &S, Reporter &Report) {
    const ir::Type Ty = Target.Pointee;
    // A char array, or any type that is no number, is only storage, and need not match the result's
    // type.
    if (Ty.Size <= 1 || Ty.Size > 8 || Asked.Size == 1 || Asked.Size > 8 ||
        (Asked.Count == 1 && Target.Extent != Ty.Size))
      return;
    if (Ty.Size > Asked.Size && Asked.Count == 1) {
      const bool Zeroed = S.isZero(S.entry(C[Role::QueryOut], 0, Ty));
      Report(C.Where,
             "{0} is a {1}, which fills only {2} of the {3} bytes of {4}{5}; declare it as a {1}",
             Asked.Name, Asked.Type, Asked.Size, Ty.Size, Name,
             Zeroed ? ", the right ones only on a little-endian host"
                    : " and leaves the rest as it was")
          .category(Zeroed ? Category::Portability : Category::Correctness);
    } else if (Ty.Size != Asked.Size) {
      Report(C.Where, "{0} is a {1}, but {2} has elements of {3} bytes; declare them as {4}",
             Asked.Name, Asked.result(), Name, Ty.Size, Asked.Type);
    } else if (Target.PointeeWidth ==
                   (Asked.Type == "size_t" ? ir::Argument::Stays : ir::Argument::Shrinks) &&
               (Asked.Type == "size_t" || Asked.Type == "cl_ulong")) {
      Report(C.Where,
             "{0} is a {1}, and {2} has that size only on a 64-bit host; declare it as a {1}",
             Asked.Name, Asked.result(), Name)
          .category(Category::Portability);
    }
  }

  /// The size of a single number is never in doubt, so a program that asks only for that has put
  /// its variable in the wrong place.
  void checkSizeOnly(const Call &C, const api::Query &Asked, const State &S, Reporter &Report) {
    if (Asked.Count != 1 || !C.isLiteral(Role::QueryName) || !C.has(Role::SizeOut) ||
        !S.isNonZero(C[Role::SizeOut]))
      return;
    // One that never reads the answer only wants to know if the query is supported.
    const Sym Answer = S.baseOf(C[Role::SizeOut]);
    if (S.symbol(Answer).Is == Symbol::Local) {
      S.watch(Answer);
      Unread.insert(Answer);
    }
    Report(C.Where,
           "{0} gets the size of {1}, which is always {2}, and not its value; pass it, and its "
           "size, one place earlier",
           quoted(C.spelling(Role::SizeOut), "the last argument"), Asked.Name, Asked.Size)
        .unless([this, Answer, Name = Asked.Value] {
          return Fetched.contains(Name) || Fetched.contains(0) || Unread.contains(Answer);
        });
  }

  void onHostAccess(const HostAccess &Access, const State &S, Reporter &) override {
    if (Access.How == HostAccess::Read)
      Unread.erase(S.baseOf(Access.Address));
  }

  void onCall(const Call &C, const State &S, Reporter &Report) override {
    if (!C.has(Role::QueryName))
      return;
    const api::Query *Row = api::findQuery(S.constant(C[Role::QueryName]).value_or(0));
    const std::optional<api::Query> Asked =
        Row ? std::optional(Row->withWordSize(S.wordSize())) : std::nullopt;
    if (Asked && Asked->Function != C.Function.Name && C.Function.Name.ends_with("Info"))
      return void(Report(C.Where, "{0} is a query for {1}, not for {2}", Asked->Name,
                         Asked->Function, C.Function.Name));
    if (!C.has(Role::QueryOut))
      return;
    if (S.isZero(C[Role::QueryOut]))
      return Asked ? checkSizeOnly(C, *Asked, S, Report) : void();
    Fetched.insert(Asked ? Asked->Value : 0);
    const ir::Argument &Target = S.described(C, Role::QueryOut);
    const ir::Argument *Written = C.find(Role::QuerySize);
    const std::string Name =
        quoted(S.text(Target.Spelling ? Target.Spelling : C.find(Role::QueryOut)->Spelling),
               "the destination");
    // The bindings take the size from the type.
    const Value Size = Written               ? C[Role::QuerySize]
                       : Target.Pointee.Size ? S.number(Target.Pointee.Size)
                                             : Unknown;
    const Value Room =
        Target.Extent && Target.Pointee.Size && !S.isWholeVariable(C[Role::QueryOut], Size)
            ? S.number(Target.Extent)
            : S.room(C[Role::QueryOut]);
    const int64_t Needed = Asked ? Asked->Size * Asked->Count : 0;
    if (Written && Written->Form == ir::Argument::PointerSize &&
        Written->Measures == Target.Spelling && !Target.Extent && Needed != S.wordSize())
      Report(C.Where,
             "the size is made of sizeof {0}, which does not measure what it points to; pass that "
             "memory's size",
             Name);
    else if (Needed && (S.exceeds(S.number(Needed), Size) || S.exceeds(S.number(Needed), Room)))
      Report(C.Where, "{0} is a {1} of {2} bytes, but {3}; pass a {1} and its size", Asked->Name,
             Asked->result(), Needed,
             S.exceeds(S.number(Needed), Room) ? Name + " has " + S.bytes(Room, "fewer")
                                               : "the size is " + S.bytes(Size, "smaller"));
    else if (S.exceeds(Size, Room) && S.constant(Room) != Needed)
      Report(C.Where,
             "the size is {0}, but {1} has {2}, so a long result overflows it; pass its own size",
             S.bytes(Size, "larger"), Name, S.bytes(Room, "fewer bytes"))
          .fix(C, Rewrite::PassSizeOfTarget);
    else if (Asked)
      checkType(C, *Asked, Target, Name, S, Report);
  }

  /// The queries whose value the root asks for; 0 for any that is not known.
  llvm::DenseSet<int64_t> Fetched;
  /// The variables that have got a size, and have not been read since.
  llvm::DenseSet<Sym> Unread;
};

const Register<InfoQuery> InfoQueryRule({"opencl-info-query", Category::Correctness,
                                         "A query's destination does not fit its result"});

} // namespace
} // namespace cllint::rules
