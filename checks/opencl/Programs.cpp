#include "opencl/Programs.h"

#include "assumptions/Loaders.h"
#include "assumptions/UnreadKernels.h"
#include "assumptions/Vendors.h"
#include "opencl/Model.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::opencl {
namespace {

bool mentions(const ir::Module &Program, const ir::Function &F, llvm::StringRef Name) {
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Code)
      for (const ir::Operand Op : I.Operands)
        if (Op.Is == ir::Operand::String && Program.Texts[Op.Index] == Name)
          return true;
  return false;
}

} // namespace

void ProgramTable::forEachKernel(const Object &Program,
                                 llvm::function_ref<void(const Object &)> Each) const {
  for (const Object *Kernel : Program.program().Kernels)
    M.cases([&] {
      if (M.pick(Kernel->Source) == V.of(Program.Id) && OpenCL.References.exists(*Kernel))
        Each(*Kernel);
    });
}

void ProgramTable::noteOpened(llvm::StringRef Name, Value Contents) {
  if (kernels::isKernelFile(Name))
    Facts.set(Opened, NoSym, Contents);
}

void ProgramTable::notePassed(Value Argument) {
  if (const std::optional<Text> Path = OpenCL.Texts.passedAs(Argument);
      Path && kernels::isKernelFile(Path->ending()))
    OpenCL.Texts.open(*Path);
}

Text ProgramTable::source(const Call &C) const {
  const Strings &Texts = OpenCL.Texts;
  const std::optional<int64_t> Count = constant(C[Role::Count]);
  Text All;
  for (int64_t I = 0; I < std::min<int64_t>(Count.value_or(1), limits::TextPieces); ++I) {
    const Value Length = sourceLength(C, I);
    All.append(isZero(Length) ? Texts.at(sourceString(C, I))
                              : Texts.cut(sourceString(C, I), Length));
  }
  if (!Count || *Count > static_cast<int64_t>(limits::TextPieces))
    All.append(Text::unknown());
  return assumptions::sourceAfterOpening(std::move(All), Texts.at(Facts.get(Opened, NoSym)));
}

Text ProgramTable::options(const Call &Build) const {
  return isZero(Build[Role::BuildOptions]) ? Text() : OpenCL.Texts.at(Build[Role::BuildOptions]);
}

std::optional<kernels::SourceError> ProgramTable::findError(const Call &Build,
                                                            const Object &Program) const {
  if (assumptions::hasVendorOption(options(Build).whole().value_or("")))
    return std::nullopt;
  return OpenCL.Catalog.findError({Program.program().Source, options(Build),
                                   M.text(M.site(Build.Where).Where.File).str(),
                                   Program.program().IsCompiled});
}

void ProgramTable::noteBuild(const Call &C, ProgramData &Built) {
  if (Text Options = options(C); !llvm::is_contained(Built.Builds, Options))
    Built.Builds.push_back(std::move(Options));
  const int64_t Listed =
      isListed(C[Role::Count], C[Role::DeviceList]) ? constant(C[Role::Count]).value_or(0) : 0;
  for (int64_t I = 0; I < Listed; ++I)
    Built.Devices.push_back(
        entry(C[Role::DeviceList], I, {ir::Type::Handle, api::ObjectKind::Device}));
  if (!Listed)
    Built.Devices.push_back(C[Role::Device]);
}

void ProgramTable::describe(const Call &C, Object &New) {
  if (!C.has(Role::Sources) && !C.has(Role::Binary))
    return;
  ProgramData &Data = New.edit<ProgramData>();
  if (C.has(Role::Sources))
    Data.Source = source(C);
  if (C.has(Role::BuildsNow) && !isZero(C[Role::BuildsNow]))
    return noteBuild(C, Data);
  // A binary has been compiled once already, with options that are not known.
  Data.IsCompiled = C.has(Role::Binary);
  if (Data.IsCompiled)
    Data.Builds.push_back(Text::unknown());
  Facts.setNumber(Unbuilt, New.Id, 1);
}

void ProgramTable::build(const Call &C) {
  Object *Program = OpenCL.Objects.edit(C[Role::Program]);
  if (!Program || !Program->MadeAt)
    return;
  takeAsBuilt(*Program);
  noteBuild(C, Program->edit<ProgramData>());
  OpenCL.Checks.raise<&Check::onBuild>(C, *Program);
}

/// Helpers that make programs are often shared, and the code that names a kernel is nearest to it.
SiteId ProgramTable::whereNamed(const Call &C, llvm::StringRef Kernel) const {
  SiteId At = C.Where;
  while (!C.isLiteral(Role::KernelName) && M.site(At).Caller &&
         !mentions(M.Program, Stack.functionAt(At), Kernel))
    At = M.site(At).Caller;
  return At;
}

std::string ProgramTable::nameInTable(Value Pointer) const {
  const CellId From = symbol(baseOf(Pointer)).ReadFrom;
  const Cell &Place = M.cell(From);
  if (!From || Place.Variable || symbol(Place.Owner).Is != Symbol::Global ||
      !isZero(offsetOf(Pointer)))
    return "";
  return M
      .text(assumptions::stringInTable(M.Program.Globals[symbol(Place.Owner).Index], Place.Offset))
      .str();
}

/// A call that asks for one kernel, of a binary on some paths and of a source on the others, is
/// taken to have found that source in a cache.
const ProgramData &ProgramTable::sourceOf(const Object &Program, const Call &C) const {
  const ProgramData &Asked = Program.program();
  if (!Asked.IsCompiled || C.alternatives(Role::KernelName) > 1)
    return Asked;
  for (const Alternative &Each : V.alternatives(C[Role::Program]))
    if (const Object *Other = OpenCL.Objects.known(V.baseOf(V.succeeded(Each.Is)));
        Other && Other->MadeAt && !Other->program().IsCompiled)
      return Other->program();
  return Asked;
}

void ProgramTable::findKernel(const Call &C, KernelData &New) {
  const std::optional<std::string> Name = OpenCL.Texts.at(C[Role::KernelName]).whole();
  New.Name = Name ? *Name : nameInTable(C[Role::KernelName]);
  kernels::Program In;
  if (const Object *Program = OpenCL.Objects.of(C[Role::Program])) {
    const ProgramData &Data = sourceOf(*Program, C);
    In.Source = Data.Source;
    In.IsCompiled = Data.IsCompiled;
    if (Data.Builds.size() == 1)
      In.Options = Data.Builds.front();
  }
  In.Host = M.text(M.site(whereNamed(C, New.Name)).Where.File);
  lookUp(In, C.Where, New);
}

void ProgramTable::lookUp(const kernels::Program &In, SiteId Made, KernelData &New) {
  if (!New.Name.empty())
    New.InSource = &OpenCL.Catalog.find(In, New.Name);
  if (const kernels::Signature *Found = New.signature(); Found && New.InSource->IsByName)
    OpenCL.Report.guessKernel(Found->Where, Found->Name, Made);
  const bool IsResolved = New.InSource && (New.InSource->Found || New.InSource->IsMissing);
  KernelUses.push_back({OpenCL.Report.position(Made), New.Name,
                        IsResolved      ? KernelUse::Resolved
                        : In.IsCompiled ? KernelUse::FromBinary
                                        : KernelUse::Unresolved,
                        New.InSource && !IsResolved ? New.InSource->Why : ""});
}

Value ProgramTable::loadedKernel(llvm::ArrayRef<Value> Arguments,
                                 llvm::function_ref<SiteId()> Where) {
  llvm::SmallVector<std::string, 2> Known;
  for (const Value Each : Arguments)
    if (const std::optional<Text> Passed = OpenCL.Texts.passedAs(Each))
      Known.push_back(Passed->whole().value_or(
          kernels::isKernelFile(Passed->ending()) ? Passed->ending() : ""));
  const auto Named = assumptions::kernelLoadedWith(llvm::to_vector_of<llvm::StringRef>(Known));
  if (!Named)
    return Unknown;
  const Value Handle = V.fresh(Symbol::Result, {ir::Type::Handle, api::ObjectKind::Kernel});
  KernelData &New = OpenCL.Objects.edit(V.baseOf(Handle)).edit<KernelData>();
  New.Name = Known[Named->Name];
  const SiteId At = Where();
  lookUp(kernels::Program::loadedFrom(Known[Named->File], M.text(M.site(At).Where.File)), At, New);
  return Handle;
}

} // namespace cllint::opencl
