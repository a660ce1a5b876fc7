// Programs: their sources, their builds, and the kernels that are made from them.
#include "engine/model/Model.h"

#include "engine/Check.h"
#include "engine/core/Limits.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::engine {
namespace {

using api::ObjectKind;
using api::Role;

/// A recipe takes in no more of a list.
constexpr int64_t MostInRecipe = 8;

bool mentions(const ir::Module &Program, const ir::Function &F, llvm::StringRef Name) {
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Code)
      for (const ir::Operand Op : I.Operands)
        if (Op.Is == ir::Operand::String && Program.Texts[Op.Index] == Name)
          return true;
  return false;
}

} // namespace

/// Adds all that a call is given to the object's recipe, or empties it if a part is not known.
void Model::extendRecipe(const Call &C, Object &Of) {
  llvm::SmallVector<Value, 8> Parts(Of.Recipe.begin(), Of.Recipe.end());
  const auto AddData = [&](Value Pointer) {
    const kernels::Text Known = Texts.at(Pointer);
    const auto Varies = [](const kernels::Piece &Each) {
      return Each.Is == kernels::Piece::Hole || llvm::StringRef(Each.Content).contains("#include");
    };
    if (llvm::none_of(Known.Pieces, Varies))
      return Parts.push_back(Texts.intern(Known));
    // Memory that is not known is the same until something is written to it.
    const Sym Base = V.baseOf(M.pick(Pointer));
    const Region *Storage = Host.findRegion(Base);
    Parts.push_back(Known.isUnknown() ? M.pick(Pointer) : Unknown);
    if (Storage)
      Parts.append(
          {V.constant(Storage->Writes),
           V.constant(V.symbol(Base).isPlace() && !Storage->Exposed ? 0 : Host.ForeignWrites)});
  };
  for (const auto &[Given, Argument] : llvm::zip_equal(C.Code.Arguments, C.Arguments)) {
    const Role Plays = Given.Plays;
    if (Plays == Role::Context) {
      const Object *Context = object(Argument);
      if (Context && !Context->Recipe.empty())
        llvm::append_range(Parts, Context->Recipe);
      else
        Parts.push_back(M.pick(Argument));
    } else if (Plays == Role::Number || Plays == Role::Device || V.asConstant(Argument)) {
      Parts.push_back(M.pick(Argument));
    } else if (Plays == Role::DeviceList) {
      Parts.push_back(M.pick(entry(Argument, 0, {ir::Type::Handle, ObjectKind::Device})));
    } else if (Plays == Role::Properties) {
      for (int64_t I = 0; I < MostInRecipe && !isZero(entry(Argument, I)); I += 2)
        Parts.append({M.pick(entry(Argument, I)), M.pick(entry(Argument, I + 1))});
    } else if (Plays == Role::Sources) {
      Parts.push_back(constant(C[Role::Count]).value_or(INT64_MAX) <= MostInRecipe
                          ? M.pick(C[Role::Count])
                          : Unknown);
      for (int64_t I = 0; Parts.back() != Unknown && I < constant(C[Role::Count]); ++I) {
        if (const Value Length = sourceLength(C, I);
            Texts.at(sourceEntry(C, I)).isUnknown() || constant(Length))
          Parts.push_back(M.pick(Length));
        AddData(sourceEntry(C, I));
      }
    } else if (Plays == Role::BuildOptions) {
      AddData(Argument);
    } else if (Plays == Role::Binary) {
      Parts.push_back(Unknown);
    }
  }
  if (llvm::is_contained(Parts, Unknown))
    Parts.clear();
  Of.Recipe.assign(Parts.begin(), Parts.end());
}

Value Model::sourceEntry(const Call &C, int64_t Index) const {
  const int64_t Stride = constant(C[Role::Stride]).value_or(8);
  return Host.load(V.add(M.pick(C[Role::Sources]), Index * Stride), {ir::Type::Pointer});
}

Value Model::sourceLength(const Call &C, int64_t Index) const {
  return !C.has(Role::Lengths) || isZero(C[Role::Lengths])
             ? V.constant(0)
             : entry(C[Role::Lengths], Index, {ir::Type::Unsigned});
}

kernels::Text Model::source(const Call &C) {
  const std::optional<int64_t> Count = constant(C[Role::Count]);
  kernels::Text All;
  for (int64_t I = 0; I < std::min<int64_t>(Count.value_or(1), limits::TextPieces); ++I) {
    const Value Length = sourceLength(C, I);
    All.append(isZero(Length) ? Texts.at(sourceEntry(C, I)) : Texts.cut(sourceEntry(C, I), Length));
  }
  if (!Count || *Count > static_cast<int64_t>(limits::TextPieces))
    All.append(kernels::Text::unknown());
  // A file that was read in some way that is not followed has most likely gone into it.
  const auto Tells = [](const kernels::Piece &Each) {
    return Each.Is == kernels::Piece::File || llvm::StringRef(Each.Content).contains("kernel") ||
           llvm::StringRef(Each.Content).contains("#include");
  };
  if (kernels::Text Opened = Texts.opened();
      !Opened.isUnknown() && llvm::none_of(All.Pieces, Tells)) {
    Opened.append(kernels::Text::unknown());
    return Opened;
  }
  return All;
}

void Model::describeProgram(const Call &C, Object &New) {
  if (!C.has(Role::Sources) && !C.has(Role::Binary))
    return;
  extendRecipe(C, New);
  New.Code = std::make_unique<kernels::Program>();
  if (C.has(Role::Sources))
    New.Code->Source = source(C);
  // The options that a binary was compiled with, or that the bindings choose, are not known.
  const bool BuildsNow = C.has(Role::BuildsNow) && !isZero(C[Role::BuildsNow]);
  if (BuildsNow || C.has(Role::Binary))
    New.NeedsEvenGroups = false;
  if (!BuildsNow)
    return set(New.Id, Fact::Unbuilt, 1);
  New.Code->Options = kernels::Text::of("-cl-std=CL2.0");
  finishBuild(C, New);
}

void Model::finishBuild(const Call &C, Object &Program) {
  if (Object *Context = find(Program.Context))
    Context->HasWorked = true;
  Report.raise([&](const Check &Each) { Each.onBuild(C, Program, *this, Report); });
}

void Model::build(const Call &C) {
  Object *Program = find(C[Role::Program]);
  if (!Program || !Program->MadeAt)
    return;
  M.setFact(Program->Id, Fact::Unbuilt, Absent);
  const kernels::Text Given =
      isZero(C[Role::BuildOptions]) ? kernels::Text() : Texts.at(C[Role::BuildOptions]);
  const std::optional<std::string> Options = Given.whole();
  // Builds that differ, from path to path or one after the other, leave the options unknown.
  if (kernels::Program *Code = Program->Code.get())
    Code->Options =
        !Program->NeedsEvenGroups || Code->Options == Given ? Given : kernels::Text::unknown();
  const llvm::StringRef Version =
      (Options ? llvm::StringRef(*Options) : "").split("-cl-std=").second;
  Program->NeedsEvenGroups = Program->NeedsEvenGroups.value_or(true) && Options &&
                             (Version.empty() || Version.starts_with("CL1") ||
                              llvm::StringRef(*Options).contains("-cl-uniform-work-group-size"));
  if (!Program->Recipe.empty())
    extendRecipe(C, *Program);
  finishBuild(C, *Program);
}

void Model::describeKernel(const Call &C, Object &New) {
  New.Name = Texts.at(C[Role::KernelName]).whole().value_or("");
  const Object *Program = object(C[Role::Program]);
  const Position Here = Report.position(C.Where);
  kernels::Program In = Program && Program->Code ? *Program->Code : kernels::Program();
  // Helpers that make programs are often shared, and the code that names a kernel is nearest to it.
  SiteId Origin = C.Where;
  while (!C.isLiteral(Role::KernelName) && M.site(Origin).Caller &&
         !mentions(M.Program, *M.site(Origin).In, New.Name))
    Origin = M.site(Origin).Caller;
  In.Host = M.text(M.site(Origin).Where.File);
  if (!New.Name.empty())
    New.InSource = &Catalog.find(In, New.Name);
  if (New.signature() && New.InSource->IsByName)
    Report.guessKernel(*New.signature(), C.Where);
  KernelUses.push_back(
      {Here, New.Name, New.InSource && (New.InSource->Found || New.InSource->IsMissing)});
}

} // namespace cllint::engine
